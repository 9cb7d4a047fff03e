# Suspending saves and stops the server. It comes back as it was.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 2
      edit server/survival 'suspend: true'
      await server/survival 'status.phase == "Suspended"'
      k wait --for=delete pod/survival-0
      edit server/survival 'suspend: false'
      running survival
      intact survival 1 2
