# Has the Prometheus Operator scrape the operator's metrics and alert on them.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- alerts.yaml
- monitor.yaml
- scraper.yaml
