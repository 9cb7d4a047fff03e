# `backup: {}` makes a claim, a password and a first backup. The game gets none of them.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      release Homes 1.0
      new_plugin Homes
      new_server survival 'backup: {}'
      backed_up survival
      never_prints 'survival-backups|RESTIC' k get pod survival-0 -o yaml
      prints 'Last backup +.*survival-' mc status survival
