# Has the Prometheus Operator scrape the operator's metrics.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- monitor.yaml
- scraper.yaml
