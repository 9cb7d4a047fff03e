# A restore that has no room beside the present files replaces nothing, and stops nothing.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      backed_up survival
      place survival 2
      run=$(pod_run survival)
      in_pod survival 'dd if=/dev/zero of=filler bs=1k count=$(($(df -k . | awk "END {print \$(NF-2)}") - 9000))'
      exits 1 'nothing was replaced: raise storage.size' mc restore "$(latest_backup survival)" --in-place --yes
      same "$(pod_run survival)" "$run"
      intact survival 1 2
