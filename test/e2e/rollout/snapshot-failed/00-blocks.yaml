# A snapshot that fails blocks the update. The server runs on with saving on, and players are warned only once.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      new_server survival 'snapshot: {beforeUpdate: minecraft, volumeSnapshotClassName: failing, timeout: 20s}, gracefulShutdown: {warning: 2s}'
      running survival 'conditions.SnapshotReady.status == "True"'
      run=$(pod_run survival)
      join survival Steve
      edit server/survival 'paperVersion: "1.21.11"'
      pending survival
      open_window survival
      running survival 'conditions.Updating.reason == "SnapshotFailed"' 'conditions.SnapshotReady.message.contains("out of space")' \
        '!has(status.snapshot.savingOff)' 'status.snapshot.attempt.tidied'
      sleep 5
      running survival 'conditions.Updating.reason == "SnapshotFailed"' 'status.currentPaperVersion.startsWith("1.21.4-")'
      same "$(pod_run survival)" "$run"
      prints 'saving is now disabled' game_log survival
      prints 'already turned on' console survival minecraft:save-on
      same "$(screen survival Steve | grep -c 'restarts for an update')" 1
      prints 'called off' screen survival Steve
      never_prints . k get volumesnapshots -o name

      edit server/survival 'snapshot: {volumeSnapshotClassName: folder, timeout: 2m}'
      running survival 'status.worldVersion == "1.21.11"' 'conditions.SnapshotReady.reason == "Taken"'
