# The repository fills up. The last good backup stays, and one that fits is made again.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      k apply -f - <<YAML
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: survival-backups}
      spec: {accessModes: [ReadWriteOnce], storageClassName: limited, resources: {requests: {storage: 24Mi}}}
      YAML
      new_server survival 'backup: {}, storage: {storageClassName: limited, size: 64Mi}'
      backed_up survival
      good=$(latest_backup survival)
      in_pod survival 'dd if=/dev/urandom of=world/large bs=1M count=30'
      exits 1 'The repository is full' mc backup survival
      await server/survival 'conditions.BackupReady.reason == "RepositoryFull"' 'conditions.Ready.status == "True"'
      same "$(completed survival)" "$good"
      in_pod survival 'dd if=/dev/urandom of=world/large bs=1M count=10'
      place survival 1
      await server/survival "$SETTLED"
      mc backup survival
