# Installed for one namespace, the operator runs a server there, and has no rights in another.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../lib.sh
      new_namespace "$OPERATOR_NAMESPACE"
      new_namespace "$NAMESPACE-other"
      (NAMESPACE=$NAMESPACE-other && new_server elsewhere 'eula: false')
      watch_namespaces "$NAMESPACE"
      publish "$CURRENT" stable
      subscribe
      installed "$CURRENT"
      new_server survival
      running survival

      account=system:serviceaccount:$OPERATOR_NAMESPACE:$OPERATOR_DEPLOYMENT
      prints '^yes' k auth can-i get secrets --as "$account"
      refused '^no' kubectl -n "$NAMESPACE-other" auth can-i get secrets --as "$account"
      (NAMESPACE=$NAMESPACE-other && holds 3s server/elsewhere 'status.observedGeneration == -1')
