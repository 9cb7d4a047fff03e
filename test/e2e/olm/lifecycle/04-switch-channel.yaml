# A release in fast reaches a subscriber only after a switch to that channel.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../lib.sh
      run=$(pod_run survival)
      publish "$(later 2)" fast
      (NAMESPACE=$OPERATOR_NAMESPACE && holds 10s subscription/minecraft "status.currentCSV == 'minecraft-operator.v$(later 1)'")
      operator patch subscriptions.operators.coreos.com minecraft --type merge --patch 'spec: {channel: fast}'
      installed "$(later 2)"
      same "$(pod_run survival)" "$run"
