# Excluding the release repairs the server outside the window. A Minecraft upgrade that was found meanwhile does not
# ride along.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 2
      before=$(revision survival)
      release Claims 2.0 'minecraft: ["1.21.4", "1.21.8"]'
      check_now survival
      await server/survival 'status.availableUpdate.paperVersion == "1.21.8-build-60"'

      edit plugin/shop 'excludeVersions: ["1.1"]'
      updated survival "$before" 'status.currentPaperVersion == "1.21.4-build-232"' \
        'status.availableUpdate.paperVersion == "1.21.8-build-60"'
      runs survival Shop 1.0
      runs survival Claims 1.0
      intact survival 1 2
      same "$(starts survival)" 3
