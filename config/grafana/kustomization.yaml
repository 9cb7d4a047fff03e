# The dashboard as a ConfigMap, under the label that the sidecar of Grafana's Helm chart looks for.
configMapGenerator:
- name: minecraft-operator-dashboard
  files:
  - minecraft-operator.json=dashboard.json
  options:
    disableNameSuffixHash: true
    labels:
      app.kubernetes.io/name: minecraft-operator
      grafana_dashboard: "1"
