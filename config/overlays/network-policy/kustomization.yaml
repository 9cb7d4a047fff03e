resources:
- ../../default
components:
- ../../components/network-policy
