apiVersion: v1
kind: ServiceAccount
metadata:
  name: minecraft-operator-scraper
  namespace: minecraft-operator-system
  labels:
    app.kubernetes.io/name: minecraft-operator
---
apiVersion: v1
kind: Secret
metadata:
  name: minecraft-operator-scraper
  namespace: minecraft-operator-system
  annotations:
    kubernetes.io/service-account.name: minecraft-operator-scraper
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: minecraft-operator-scraper
  labels:
    app.kubernetes.io/name: minecraft-operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: minecraft-operator-metrics-reader
subjects:
- kind: ServiceAccount
  name: minecraft-operator-scraper
  namespace: minecraft-operator-system
