# The leader's pod is deleted during the players' countdown, and another replica carries on.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/operator.sh
      NAMESPACE=$OPERATOR_NAMESPACE await "deployment/$OPERATOR_DEPLOYMENT" 'status.readyReplicas == 2'
      place survival 2
      join survival Alex
      before=$(revision survival) first=$(leader)
      release Laggy 1.2
      check_now survival
      pending survival 'plugins.Laggy.resolvedVersion == "1.2"'

      update_now survival
      await server/survival 'status.update.step == "Warning"'
      operator delete pod "$first"
      updated survival "$before"
      differs "$(leader)" "$first"
      runs survival Laggy 1.2
      intact survival 1 2
      same "$(starts survival)" 3
