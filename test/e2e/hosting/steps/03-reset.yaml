# A reset gives the step's world again, although its tag has moved since.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      inside "desk-$RUN" place 8
      inside "desk-$RUN" in_pod 'echo mine >world/notes.txt'
      await "servertemplate/$TEMPLATE" 'status.pinnedImages.size() == 2'
      step_image two 1.21.1 9
      kubectl mc instance reset "desk-$RUN" --timeout 150s
      inside "desk-$RUN" intact 2
      never_prints 'Test passed' inside "desk-$RUN" console 'execute if block 8 64 0 diamond_block' 'execute if block 9 64 0 diamond_block'
      never_prints notes.txt inside "desk-$RUN" in_pod 'find .'
      hosted "desk-$RUN" 'status.completedSteps == ["one"]' 'status.usage.hard["requests.storage"] == "1Gi"' 'status.usage.hard.pods == "1"'
      same "$(claims "desk-$RUN")" "$(field "serverinstance/desk-$RUN" .status.claim)"
