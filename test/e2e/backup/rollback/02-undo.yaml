# What the rollback replaced is a restore point too. No folder of the older layout is left beside it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      new_restore undo survival "backupName: $(field server/survival .status.lastRestore.replacedStateIn.name)"
      await serverrestore/undo 'status.phase == "Completed"'
      running survival 'status.worldVersion == "26.1.2"'
      runs survival Homes 1.1
      intact survival 1 2 3
      never_prints 'world_(nether|the_end)' in_pod survival ls
