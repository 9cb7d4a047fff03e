resources:
- ../../default
components:
- ../../components/hosting
