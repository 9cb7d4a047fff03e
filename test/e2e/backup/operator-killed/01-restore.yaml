# In a restore, the pod that copies is deleted, and then the operator dies as the server stops.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      . ../../lib/operator.sh
      backed_up survival
      place survival 2
      new_restore back survival 'backupName: good'
      await server/survival 'status.backup.job.task == "Prepare"' 'has(status.backup.job.podUID)'
      k delete pod survival-backup --wait=false
      await server/survival 'status.update.step in ["Stopping", "Verifying"]'
      crash_operator
