# The server is back to the backup, after one restart.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      await serverrestore/back 'status.phase == "Completed"' 'has(status.replacedStateIn)'
      running survival
      intact survival 1
      absent survival 2
      same "$(starts survival)" 2
