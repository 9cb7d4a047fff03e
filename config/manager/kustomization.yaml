resources:
- manager.yaml
- metrics_service.yaml
configurations:
- kustomizeconfig.yaml
