# A wrong name gets those that the repository has.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      new_server survival "backup: {$IN_S3}, storage: {fromBackup: {}}"
      await server/survival 'conditions.Ready.message.contains("It has backups of \"world\"")'
      edit server/survival 'storage: {fromBackup: {server: world}}'
      running survival
      intact survival 1
      backed_up survival
      prints mc_backups with_restic 'restic snapshots --no-lock'
