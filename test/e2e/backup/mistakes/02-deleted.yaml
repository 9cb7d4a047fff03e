# The server, its world and its ServerBackups are deleted. The repository and its password are not.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      k delete papermcserver survival --cascade=foreground
      k delete serverbackups --all
      k delete pvc survival-data --timeout 60s
      new_server survival 'backup: {}, storage: {fromBackup: {}}'
      running survival
      intact survival 1 2
      await serverbackup/rich 'status.phase == "Completed"'
