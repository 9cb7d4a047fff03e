# It takes on a namespace that is added to its OperatorGroup.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../lib.sh
      watch_namespaces "$NAMESPACE, $NAMESPACE-other"
      (NAMESPACE=$NAMESPACE-other && await server/elsewhere 'status.observedGeneration == 1')
