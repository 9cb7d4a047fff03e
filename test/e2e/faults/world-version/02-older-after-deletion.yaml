# Nor does the world meet an older Minecraft when the resource, and its status, have been deleted.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 1
      k delete papermcserver survival
      new_server survival 'paperVersion: "1.21.11"'
      running survival 'status.currentPaperVersion == "26.2-build-129"' 'status.notes.exists(n, n.reason == "Downgrade")'
      intact survival 0 1 9728
