# The game dies during its save.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      await server/survival "$SETTLED"
      console survival 'standin:slow-flush 30 30'
      new_backup crashed survival
      eventually saving survival disabled
      k delete pod survival-0 --grace-period 1
      await serverbackup/crashed 'status.phase == "Failed"'
      running survival
