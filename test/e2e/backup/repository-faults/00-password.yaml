# With a wrong password the server runs on, and its update waits.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      s3_secret
      new_server survival "backup: {$IN_S3}"
      backed_up survival
      place survival 1
      s3_secret wrong
      edit server/survival 'jvm: {args: [-Dchanged=true]}'
      exits 1 'correct RESTIC_PASSWORD' mc backup survival
      update_now survival
      await server/survival 'conditions.BackupReady.reason == "WrongPassword"' 'conditions.Updating.reason == "BackupFailed"' 'conditions.Ready.status == "True"'
      eventually prints BackupFailed events survival
