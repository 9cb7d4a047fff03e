apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: minecraft-operator
  namespace: minecraft-operator-system
  labels:
    app.kubernetes.io/name: minecraft-operator
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: minecraft-operator
      app.kubernetes.io/component: metrics
  endpoints:
  - port: https
    scheme: https
    # Keeps each series' own namespace label, which names the server's namespace and not the operator's.
    honorLabels: true
    authorization:
      credentials:
        name: minecraft-operator-scraper
        key: token
    # The operator signs its own certificate. The token that is sent can read metrics and nothing else.
    tlsConfig:
      insecureSkipVerify: true
