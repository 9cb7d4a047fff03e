# Blocks are set in turn in four regions, which the game saves all the time. The backup must hold one moment: every
# block up to some number, and none after it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      in_pod survival 'for region in 0 1 2; do dd if=/dev/urandom of=world/region/r.$region.0.padding bs=1M count=20; done'
      run=$(pod_run survival)
      console survival 'standin:autosave 50'
      join survival Alex
      (
        i=0
        until k get serverbackup written -o 'jsonpath={.status.phase}' 2>/dev/null | grep -qE 'Completed|Failed'; do
          set --
          for i in $(seq $((i + 1)) $((i + 40))); do set -- "$@" "setblock $((i % 4 * 512)) 64 $((i / 4)) diamond_block"; done
          console survival "$@" >/dev/null
          [ "$i" != 40 ] || new_backup written survival
          [ "$i" -lt 2000 ] || break
        done
      )
      await serverbackup/written 'status.phase == "Completed"' 'status.quiet'
      eventually saving survival enabled
      same "$(pod_run survival)" "$run"
      prints Alex console survival list
