# The next step, whose Minecraft is older, leaves nothing of the first but the address.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      address=$(field "serverinstance/desk-$RUN" .status.address)
      kubectl mc instance step "desk-$RUN" two --timeout 150s
      hosted "desk-$RUN" 'status.currentStep == "two"' 'status.completedSteps == ["one"]'
      inside "desk-$RUN" running 'status.currentPaperVersion.startsWith("1.21.1-")' "status.address == '$address'"
      inside "desk-$RUN" intact 2
      never_prints 'Test passed' inside "desk-$RUN" console 'execute if block 1 64 0 diamond_block' 'execute if block 7 64 0 diamond_block'
      never_prints notes.txt inside "desk-$RUN" in_pod 'find .'
      same "$(claims "desk-$RUN")" "$(field "serverinstance/desk-$RUN" .status.claim)"
