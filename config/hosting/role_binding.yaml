apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: minecraft-operator-hosting
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: minecraft-operator-hosting
subjects:
- kind: ServiceAccount
  name: minecraft-operator-controller-manager
  # Change this if the operator runs elsewhere, as it may under OLM.
  namespace: minecraft-operator-system
