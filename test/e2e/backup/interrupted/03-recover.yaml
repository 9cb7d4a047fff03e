# The next backup is good, and nothing of the failed ones is left in the repository.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      in_pod survival 'rm -f unreadable'
      place survival 1
      mc backup survival
      backed_up survival
      same "$(completed survival | wc -l)" 2
      same "$(on_claims 'cd /survival-backups/restic; echo $(ls snapshots | wc -l) $(ls locks | wc -l)' survival-backups)" '2 0'
      place survival 2
      new_restore latest survival 'id: latest'
      await serverrestore/latest 'status.phase == "Completed"'
      intact survival 1
      absent survival 2
