# OLM brings the CRDs to a cluster that has none. Installed for one namespace, the operator runs a server there,
# and has no rights in another.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../lib.sh
      new_namespace "$OPERATOR_NAMESPACE"
      new_namespace "$NAMESPACE-other"
      watch_namespaces "$NAMESPACE"
      publish "$CURRENT" stable
      never_prints '\.mc\.k8s\.lex\.la$' kubectl get crds -o name
      subscribe
      installed "$CURRENT"
      (NAMESPACE=$NAMESPACE-other && new_server elsewhere 'eula: false')
      new_server survival
      running survival

      account=system:serviceaccount:$OPERATOR_NAMESPACE:$OPERATOR_DEPLOYMENT
      prints '^yes' k auth can-i get secrets --as "$account"
      refused '^no' kubectl -n "$NAMESPACE-other" auth can-i get secrets --as "$account"
      (NAMESPACE=$NAMESPACE-other && holds 3s server/elsewhere 'status.observedGeneration == -1')
