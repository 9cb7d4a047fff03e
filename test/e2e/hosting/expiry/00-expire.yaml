# A TTL that is cut short still warns the players, can be lengthened until the end, and then takes everything.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      new_template 'server: {gracefulShutdown: {warning: 15s}}'
      new_instance "brief-$RUN" 'ttl: 8h'
      hosted "brief-$RUN" 'timestamp(status.expiresAt) - timestamp(metadata.creationTimestamp) == duration("8h")'
      inside "brief-$RUN" join Steve

      edit "serverinstance/brief-$RUN" 'ttl: 1s'
      await "serverinstance/brief-$RUN" 'has(status.countdownEndsAt)'
      edit "serverinstance/brief-$RUN" 'ttl: 1d'
      hosted "brief-$RUN" '!has(status.countdownEndsAt)'
      prints 'will be deleted in 1[45] seconds' inside "brief-$RUN" screen Steve
      holds 15s "serverinstance/brief-$RUN" '!has(metadata.deletionTimestamp)'

      edit "serverinstance/brief-$RUN" 'ttl: 1s'
      kubectl wait --for delete "serverinstance/brief-$RUN" --timeout 100s
      refused NotFound kubectl get namespace "mc-brief-$RUN"
