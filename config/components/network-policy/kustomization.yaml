# Limits the operator's own traffic. Servers are not affected.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- policy.yaml
