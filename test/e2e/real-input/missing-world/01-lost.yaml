# A world that has gone is waited for. The server starts by itself once it is back.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/claims.sh
      new_server survival
      running survival
      place survival 1
      edit server/survival 'suspend: true'
      await server/survival 'status.phase == "Suspended"'
      on_claims 'cd /survival-data; tar -cf worlds.tar world*; rm -r world world_*' survival-data
      edit server/survival 'suspend: false'
      await server/survival 'conditions.Stalled.reason == "WorldMissing"' 'conditions.Ready.message.contains("worlds.tar")'

      on_claims 'cd /survival-data; tar -xf worlds.tar' survival-data
      running survival
      intact survival 1
