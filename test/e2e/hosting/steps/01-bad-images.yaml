# An image that cannot be pulled, or has no world, leaves the present one alone.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      before=$(inside "desk-$RUN" pod_run)
      refused 'choose one of one, two' kubectl mc instance step "desk-$RUN" three
      refused 'cannot be pulled' kubectl mc instance step "desk-$RUN" unpullable --timeout 60s
      refused 'nothing under /data' kubectl mc instance step "desk-$RUN" empty --timeout 60s
      await "serverinstance/desk-$RUN" 'status.phase == "Running"' 'status.currentStep == "one"'

      kubectl mc instance step "desk-$RUN" one --timeout 60s
      same "$(inside "desk-$RUN" pod_run)" "$before"
      inside "desk-$RUN" intact 1 7
      same "$(claims "desk-$RUN")" "$(field "serverinstance/desk-$RUN" .status.claim)"
