# It can serve the namespace that it runs in.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../lib.sh
      watch_namespaces "$OPERATOR_NAMESPACE"
      await_olm "deployment/$OPERATOR_DEPLOYMENT" 'spec.template.metadata.annotations["olm.targetNamespaces"] == metadata.namespace'
      operator rollout status "deployment/$OPERATOR_DEPLOYMENT" --timeout 2m
      (NAMESPACE=$OPERATOR_NAMESPACE && new_server beside 'eula: false')
      await_olm server/beside 'status.observedGeneration == 1'
