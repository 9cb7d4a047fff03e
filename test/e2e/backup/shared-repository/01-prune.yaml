# One prunes its own backups, and leaves those of the other.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      first=$(latest_backup north) other=$(latest_backup south)
      place north 1
      mc backup north
      backed_up north
      same "$(completed north)" "$(latest_backup north)"
      differs "$(latest_backup north)" "$first"
      same "$(completed south)" "$other"
