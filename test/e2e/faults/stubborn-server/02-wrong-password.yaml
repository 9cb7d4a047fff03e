# Someone changes the password on the volume and restarts the game. The update still saves, and puts the password
# back.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      run=$(pod_run survival)
      in_pod survival 'sed -i "s/^rcon.password=.*/rcon.password=by-hand/" server.properties; kill 1'
      await pod/survival-0 "status.containerStatuses[0].containerID != '$run'" 'conditions.Ready.status == "True"'
      await server/survival 'conditions.PluginsHealthy.status == "Unknown"'
      (export RCON_PASSWORD=by-hand && place survival 3)

      edit server/survival 'properties: {motd: again}'
      pending survival
      at_window survival 'conditions.PluginsHealthy.status == "True"'
      intact survival 1 2 3
