# The newest backup is restored into a throwaway pod and booted.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      backed_up survival
      edit server/survival 'backup: {verifyEvery: 1s}'
      await server/survival 'has(status.backup.verifiedAt)'
      edit server/survival 'backup: {verifyEvery: 0s}'
      prints verified mc backups survival
