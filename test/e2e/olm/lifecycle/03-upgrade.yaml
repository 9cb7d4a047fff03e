# Once the server is back the new operator is installed, and the pod is untouched.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../lib.sh
      pod=$(pod_uid survival)
      k exec survival-0 -c hold -- touch /dev/shm/go
      running survival 'status.lastUpdate.successful'
      run=$(pod_run survival)
      installed "$(later 1)"
      upgradeable "$(later 1)" True

      # A spec edit that the new operator must answer shows that it has looked at the server.
      edit server/survival 'updateSchedule: {checkCron: "5 3 * * *"}'
      running survival 'status.observedGeneration == metadata.generation'
      holds 5s server/survival '!has(status.availableUpdate)' '!has(status.update)'
      same "$(pod_uid survival) $(pod_run survival)" "$pod $run"
      intact survival 1
