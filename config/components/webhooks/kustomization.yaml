# The validating webhooks, with a certificate from cert-manager.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- ../../webhook
- certificate.yaml
patches:
- path: manager_patch.yaml
- patch: |-
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: minecraft-operator-validating-webhook-configuration
      annotations:
        cert-manager.io/inject-ca-from: minecraft-operator-system/minecraft-operator-webhook
