# The window upgrades it. When yesterday's folder is put back, that is not upgraded in turn.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/claims.sh
      edit server/survival 'jvm: {args: [-Dpaper.disableMigrationDelay=true]}'
      pending survival '"pod" in status.availableUpdate.settings'
      at_window survival 'status.worldVersion == "26.2"'
      intact survival 1
      place survival 2

      edit server/survival 'suspend: true'
      await server/survival 'status.phase == "Suspended"'
      on_claims 'rm -r /survival-data/world; cp -r /old-data/world* /survival-data' old-data survival-data
      edit server/survival 'suspend: false'
      running survival 'status.currentPaperVersion == "1.21.8-build-60"' 'status.worldVersion == "1.21.8"'
      intact survival 1
      prints 'Test failed' console survival 'execute if block 2 64 0 diamond_block'
