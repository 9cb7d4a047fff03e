# A claim has its server in a subfolder, and that has its worlds in a world-container. The server waits and names the
# folder, and with subPath finds the world.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/claims.sh
      old_folder 1.21.8
      new_claim chart
      on_claims "$(unpack /chart/mc); cd /chart/mc; mkdir maps; mv world* maps; echo 'settings: {world-container: maps}' >bukkit.yml" old-data chart
      new_server survival 'paperVersion: latest, storage: {existingClaim: chart}'
      await server/survival 'conditions.Stalled.reason == "WorldMissing"' 'conditions.Ready.message.contains("storage.subPath: \"mc\"")'
      refused NotFound k get pod survival-0

      edit server/survival 'storage: {subPath: mc}'
      running survival 'status.currentPaperVersion == "1.21.8-build-60"'
      intact survival 1
      same "$(in_pod survival 'ls -d world maps/world 2>/dev/null || true')" maps/world
      refused 'cannot change' edit server/survival 'storage: {subPath: other}'
