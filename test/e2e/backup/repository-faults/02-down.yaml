# Once the repository is back, the update goes ahead.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      k create service clusterip nothing --tcp 80
      edit server/survival "backup: {repository: {url: 's3:http://nothing.$NAMESPACE.svc/worlds'}}"
      await server/survival 'conditions.BackupReady.reason == "RepositoryUnreachable"' 'conditions.Updating.reason == "BackupFailed"'
      same "$(starts survival)" 1
      before=$(revision survival)
      edit server/survival "backup: {$IN_S3}"
      updated survival "$before" 'has(status.rollbackPoint)'
      intact survival 1
