# The validating webhooks, without a certificate: OLM or the webhooks component supplies one.
namespace: minecraft-operator-system
namePrefix: minecraft-operator-
labels:
- pairs:
    app.kubernetes.io/name: minecraft-operator
resources:
- manifests.yaml
- service.yaml
