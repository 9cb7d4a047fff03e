# The operator goes while saving is off, and stays away. The pod turns saving on, and the update never happens.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/operator.sh
      new_server survival 'snapshot: {beforeUpdate: minecraft, volumeSnapshotClassName: hanging, timeout: 30s}'
      running survival 'conditions.SnapshotReady.status == "True"'
      run=$(pod_run survival)
      edit server/survival 'paperVersion: "1.21.11"'
      pending survival
      update_now survival
      await server/survival 'status.snapshot.attempt.step == "Cutting"'
      pod=$(leader)
      operator scale deployment "$OPERATOR_DEPLOYMENT" --replicas 0
      operator wait --for delete "pod/$pod" --timeout 60s
      prints 'saving is now disabled' game_log survival
      never_prints 'saving is now enabled' game_log survival

      eventually prints 'saving is now enabled' game_log survival
      same "$(field server/survival .status.snapshot.attempt.step)" Cutting

      operator scale deployment "$OPERATOR_DEPLOYMENT" --replicas 1
      running survival 'conditions.Updating.reason == "SnapshotFailed"' '!has(status.snapshot.savingOff)' 'status.snapshot.attempt.tidied'
      same "$(pod_run survival)" "$run"
      never_prints . k get volumesnapshots -o name
