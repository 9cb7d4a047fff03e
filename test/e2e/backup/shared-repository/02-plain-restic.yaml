# Plain restic finds one key and no damage, and restores a folder that a server runs on.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      new_claim plain
      shows "$(with_restic "
        restic check --retry-lock 1m
        echo keys: \$(restic list keys | wc -l)
        echo snapshots: \$(restic list snapshots | wc -l)
        restic restore latest:/data --host $NAMESPACE/north --tag minecraft-operator --target /plain" plain)" \
        'no errors were found' '^keys: 1$' '^snapshots: 2$'
      k delete papermcserver north south
      new_server plain 'storage: {size: null, existingClaim: plain}'
      running plain
      intact plain 1
