# Its namespace is deleted, every repository of Paper and plugins goes down, and the operator forgets what it knew of
# them.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      . ../../lib/operator.sh
      kubectl --namespace standins scale deployment repositories --replicas 0
      kubectl delete namespace "$NAMESPACE" --timeout 120s
      operator delete pod "$(leader)"
      kubectl create namespace "$NAMESPACE"
      kubectl label namespace "$NAMESPACE" pod-security.kubernetes.io/enforce=restricted
      kubectl --namespace standins wait --for=delete pod --selector app=repositories --timeout 60s
