# Every overlay builds, and the Prometheus overlay's account, and no other, may read the metrics.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../../lib/scenario.sh
      . ../../lib/operator.sh
      prints 'secretName: minecraft-operator-webhook-cert' kustomize build "$ROOT/config/overlays/webhooks"
      prints 'kind: ServiceMonitor' kustomize build "$ROOT/config/overlays/prometheus"
      prints 'name: MC_HOSTING' kustomize build "$ROOT/config/overlays/hosting"
      kustomize build "$ROOT/config/overlays/network-policy" | kubectl apply --dry-run=server -f -

      kubectl apply -f "$ROOT/config/components/prometheus/scraper.yaml"
      forwarding=$(mktemp)
      kubectl -n "$OPERATOR_NAMESPACE" port-forward service/minecraft-operator-metrics :https >"$forwarding" 2>&1 &
      trap "kill $!; rm $forwarding" EXIT
      eventually grep 127.0.0.1 "$forwarding"
      metrics=https://$(grep -o '127.0.0.1:[0-9]*' "$forwarding")/metrics
      scrape() { curl --silent --show-error --fail --insecure --noproxy '*' --header "Authorization: Bearer $1" "$metrics"; }
      prints '^controller_runtime_reconcile_total' scrape "$(operator create token minecraft-operator-scraper)"
      refused 403 scrape "$(k create token default)"
      kubectl delete -f "$ROOT/config/components/prometheus/scraper.yaml" --ignore-not-found
