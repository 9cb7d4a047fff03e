# The server moves as far as its plugins really work, and no further.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      pending survival 'status.availableUpdate.paperVersion.startsWith("1.21.8-")' 'status.trial.phase == "Passed"'
      at_window survival 'status.worldVersion == "1.21.8"' '!has(status.availableUpdate)'
      runs survival Maps 1.0
      runs survival Claims 1.0
      intact survival 1
