# One plugin's folder is restored, and the world stays as it is.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      new_server survival 'backup: {exclude: [maps]}'
      backed_up survival
      place survival 1
      in_pod survival 'mkdir -p plugins/Bank maps; echo rich >plugins/Bank/alex.txt; echo tiles >maps/tiles'
      new_backup rich survival
      await serverbackup/rich 'status.phase == "Completed"'
      place survival 2
      in_pod survival 'echo robbed >plugins/Bank/alex.txt; echo rich >plugins/Bank/thief.txt'
      exits 1 'has no "plugins/bank"' mc restore rich --in-place --path plugins/bank --yes
      mc restore rich --in-place --path plugins/Bank --yes
      same "$(in_pod survival 'grep -r . plugins/Bank maps')" "$(printf 'plugins/Bank/alex.txt:rich\nmaps/tiles:tiles')"
      intact survival 1 2
