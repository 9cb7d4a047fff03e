# A quota of one pod still has room for the sleeper, and a sleeping instance can change its step.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      edit "servertemplate/$TEMPLATE" 'server: {idle: {suspendAfter: 5s}}'
      await "serverinstance/desk-$RUN" 'status.phase == "Suspended"' 'conditions.Ready.reason == "Idle"' 'status.usage.hard.pods == "2"'
      kubectl mc instance step "desk-$RUN" one --timeout 150s
      await "serverinstance/desk-$RUN" 'status.currentStep == "one"' 'status.completedSteps == ["one"]'
