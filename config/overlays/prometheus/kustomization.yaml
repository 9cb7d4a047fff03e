resources:
- ../../default
components:
- ../../components/prometheus
