# A Subscription installs the operator for all namespaces, and it runs a server in another one.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../lib.sh
      new_namespace "$OPERATOR_NAMESPACE"
      watch_namespaces ""
      publish "$CURRENT" stable
      subscribe
      installed "$CURRENT"
      upgradeable "$CURRENT" True
      release Homes 1.0
      new_plugin Homes
      new_server survival
      running survival
      runs survival Homes 1.0
