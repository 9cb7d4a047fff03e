# Turns hosting on, and gives the portal API a Service.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- ../../hosting
- service.yaml
patches:
- target: {kind: Deployment}
  path: manager_patch.yaml
