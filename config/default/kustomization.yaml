# The operator for all namespaces, without webhooks. It needs nothing else in the cluster.
namespace: minecraft-operator-system
namePrefix: minecraft-operator-
labels:
- pairs:
    app.kubernetes.io/name: minecraft-operator
resources:
- namespace.yaml
- ../crd
- ../rbac
- ../manager
