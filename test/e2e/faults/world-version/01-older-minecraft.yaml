# Asking for an older Minecraft changes nothing, though the window is open.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      run=$(pod_run survival)
      edit server/survival 'paperVersion: "1.21.11"'
      await server/survival 'status.notes.exists(n, n.reason == "Downgrade")'
      holds 3s server/survival 'status.currentPaperVersion == "26.2-build-129"' '!has(status.availableUpdate)'
      same "$(pod_run survival)" "$run"
