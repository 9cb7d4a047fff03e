# A GitOps tool applies that restore again, also after it has been pruned. It does not run twice.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      place survival 4
      run=$(pod_run survival) point=$(field serverrestore/undo .spec.backupName)
      new_restore undo survival "backupName: $point"
      k delete serverrestore undo
      new_restore undo survival "backupName: $point"
      await serverrestore/undo 'conditions.Ready.reason == "AlreadyRun"'
      same "$(pod_run survival)" "$run"
      intact survival 4
