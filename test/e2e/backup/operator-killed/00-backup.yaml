# The operator dies while saving is off for a backup.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      . ../../lib/operator.sh
      new_server survival 'backup: {}'
      backed_up survival
      console survival 'setblock 1 64 0 diamond_block' 'standin:slow-flush 8 8'
      new_backup good survival
      eventually saving survival disabled
      crash_operator
      await serverbackup/good 'status.phase == "Completed"' 'status.quiet'
      eventually saving survival enabled
