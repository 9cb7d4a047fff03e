# Deleting a server saves and stops it, and keeps its claim.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Homes 1.0
      new_plugin Homes
      new_server survival 'paperVersion: latest'
      update_now survival
      running survival 'has(status.requests.updateNow)' '!has(status.requests.updateUntil)'
      place survival 1
      release Homes 2.0 'minecraft: ["1.21.4", "1.21.8"]'
      check_now survival
      pending survival 'status.availableUpdate.paperVersion == "1.21.8-build-60"'

      request=$(field server/survival .status.requests.updateNow)
      k create configmap before --from-literal=request="$request" --from-literal=jars="$(jars survival)"
      k delete papermcserver survival
      k wait --for=delete pod/survival-0 statefulset/survival service/survival
      await persistentvolumeclaim/survival-data 'status.phase == "Bound"' '!has(metadata.deletionTimestamp)'
