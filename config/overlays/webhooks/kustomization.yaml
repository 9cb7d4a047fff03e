resources:
- ../../default
components:
- ../../components/webhooks
