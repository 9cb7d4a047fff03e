# restic is killed, and leaves its lock. Then it cannot read a file, and saves a snapshot all the same.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      await server/survival "$SETTLED"
      in_pod survival 'dd if=/dev/zero of=endless bs=1 count=0 seek=200G'
      new_backup locked survival
      eventually prints . k exec survival-backup -c job -- sh -c 'ps | grep -q "[r]estic .* backup" && ls /repository/restic/locks'
      k exec survival-backup -c job -- killall -KILL restic
      in_pod survival 'rm endless; echo secret >unreadable; chmod 0 unreadable'
      await serverbackup/locked 'status.phase == "Failed"'
      exits 1 'Some files could not be read .*unreadable' mc backup survival
      same "$(completed survival | wc -l)" 1
