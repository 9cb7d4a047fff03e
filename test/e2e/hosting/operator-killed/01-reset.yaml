# It dies again in a reset, between the old server's end and the new one's start.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      . ../../lib/operator.sh
      inside "desk-$RUN" in_pod 'echo mine >world/notes.txt'
      old=$(field "serverinstance/desk-$RUN" .status.claim)
      hold() { kubectl --namespace "mc-desk-$RUN" patch pod "desk-$RUN-0" --type merge --patch "metadata: {finalizers: $1}"; }
      hold '[example.com/hold]'
      kubectl mc instance reset "desk-$RUN" --wait=false
      NAMESPACE=mc-desk-$RUN await "pod/desk-$RUN-0" 'has(metadata.deletionTimestamp)'
      crash_operator
      await "serverinstance/desk-$RUN" 'status.replacement.stage == "Switching"' 'status.phase == "Resetting"'
      hold null

      hosted "desk-$RUN" "status.claim != '$old'" '!has(status.replacement)'
      inside "desk-$RUN" intact 1
      never_prints notes.txt inside "desk-$RUN" in_pod 'find .'
      same "$(claims "desk-$RUN")" "$(field "serverinstance/desk-$RUN" .status.claim)"
