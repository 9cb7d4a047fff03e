# The operator warns as the volume fills. Once it is full, Paper still answers that it has saved, and nothing stops
# it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      new_server survival 'storage: {storageClassName: limited, size: 32Mi}'
      running survival
      place survival 1
      run=$(pod_run survival)
      in_pod survival 'dd if=/dev/zero of=filler bs=1k count=$(($(df -k . | awk "END {print \$(NF-2)}") - 2500))'
      await server/survival 'conditions.DiskPressure.reason == "DiskLow"' 'conditions.Ready.status == "True"'
      in_pod survival 'cat /dev/zero >>filler || true'
      prints 'Saved the game' console survival 'minecraft:save-all flush'
      await server/survival 'conditions.Ready.reason == "DiskFull"' 'conditions.StorageReady.status == "False"'
      eventually prints DiskLow events survival
      eventually prints DiskFull events survival

      edit server/survival 'properties: {motd: new}'
      update_now survival
      await server/survival 'conditions.Updating.reason == "SaveFailed"'
      edit server/survival 'suspend: true'
      await server/survival 'status.update.purpose == "Suspend"' 'conditions.Updating.reason == "SaveFailed"'
      same "$(pod_run survival)" "$run"
