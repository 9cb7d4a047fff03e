# The operator dies while it waits for a save. Its successor finishes the update, with one restart of the game.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/operator.sh
      release Laggy 1.0 'behaviour: {saveSeconds: 8}'
      new_plugin Laggy
      new_server survival 'gracefulShutdown: {warning: 10s}'
      running survival
      place survival 1
      before=$(revision survival)
      release Laggy 1.1
      check_now survival
      pending survival 'plugins.Laggy.resolvedVersion == "1.1"'

      update_now survival
      await server/survival 'status.update.step == "Saving"'
      crash_operator
      same "$(field server/survival .status.phase)" Updating
      operator scale deployment "$OPERATOR_DEPLOYMENT" --replicas 2
      updated survival "$before"
      runs survival Laggy 1.1
      intact survival 1
      same "$(starts survival)" 2
