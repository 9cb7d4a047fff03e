# Once the last plugin catches up, Minecraft, Java and the plugins move together, in the window.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 1
      run=$(pod_run survival)
      release Claims 2.0 'minecraft: ["26.1.2", "26.2"], paperPlugin: true'
      check_now survival
      pending survival 'status.availableUpdate.paperVersion == "26.2-build-129"'
      same "$(pod_run survival)" "$run"
      prints '21-jre' field statefulset/survival '.spec.template.spec.containers[0].image'
      in_pod survival 'test -d world_nether'

      at_window survival 'status.currentPaperVersion == "26.2-build-129"' 'status.worldVersion == "26.2"' \
        'status.lastUpdate.previousPaperVersion == "1.21.11-build-132"'
      prints '25-jre' field pod/survival-0 '.spec.containers[0].image'
      eventually prints '"Paper 26.2"' third_party_ping survival
      never_prints 'Downloading mojang' k logs survival-0 -c papermc
      runs survival Maps 2.0
      runs survival Claims 2.0
      intact survival 1
      same "$(starts survival)" 2
