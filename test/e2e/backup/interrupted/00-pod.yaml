# The backup pod is killed while saving is off.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      new_server survival 'backup: {}'
      backed_up survival
      console survival 'standin:slow-flush 10 10'
      new_backup killed survival
      eventually saving survival disabled
      k exec survival-backup -c job -- kill -QUIT 1
      await serverbackup/killed 'status.phase == "Failed"' 'conditions.Ready.reason == "Interrupted"'
      eventually saving survival enabled
