# The manifests and the password bring it back, with its world, its jars and its list of backups.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      s3_secret
      new_plugin Homes
      new_server survival "backup: {$IN_S3}, storage: {fromBackup: {}}"
      running survival
      intact survival 1 600
      runs survival Homes 1.0
      same "$(in_pod survival 'cat plugins/Homes/homes.txt')" spawn
      backed_up survival
      same "$(completed survival | wc -l)" 3
