# A repository as itzg's mc-backup writes it, without jars, fills a new server.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      s3_secret
      old_folder 1.21.4
      new_claim data
      with_restic "$(unpack /data)
        restic init
        restic backup --host mc-5d8f7 --tag mc_backups,world --exclude '*.jar' --exclude cache --exclude logs --exclude '*.tmp' /data" old-data data
