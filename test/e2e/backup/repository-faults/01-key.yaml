# restic would try a wrong key, a missing bucket or a host that is down for a quarter of an hour.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      s3_secret 'correct horse' wrong
      await server/survival 'conditions.BackupReady.reason == "AccessDenied"'
      edit server/survival "backup: {repository: {url: '$S3/no-such-bucket/worlds'}}"
      s3_secret
      await server/survival 'conditions.BackupReady.reason == "RepositoryMissing"'
