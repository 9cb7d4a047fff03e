# A crash names no culprit, so further trials find it among the changes.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      close_window survival
      release Claims 1.2 'behaviour: {crashesServer: true}'
      release Shop 1.2
      check_now survival
      await server/survival 'status.trial.setAside.exists(r, r.name == "Claims" && r.message.contains("unexpected exception"))'
      pending survival 'plugins.Claims.resolvedVersion == "1.1"' 'plugins.Shop.resolvedVersion == "1.2"' 'status.trial.phase == "Passed"'
      same "$(starts survival)" 2
