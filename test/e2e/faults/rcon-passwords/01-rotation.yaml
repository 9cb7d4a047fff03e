# A new password waits for the window, and the old one is used for the save. After the restart, jars that were copied
# in by hand push the managed plugin to the last packet of the plugins reply.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      export RCON_PASSWORD='pä\ss=wört#雪'
      place survival 1
      name=APluginThatSomebodyCopiedInByHandAndThatHasAVeryLongName
      for n in $(seq 80); do echo "- {source: url, name: $name$n, version: '1', project: $RUN-$n.jar}"; done | control releases
      in_pod survival "for n in \$(seq 80); do wget -qO plugins/\$n.jar $REPOSITORIES/files/$RUN-\$n.jar; done"

      k patch secret console --patch 'stringData: {password: " second \\u0041"}'
      pending survival 'status.availableUpdate.settings == ["rcon"]'
      intact survival 1
      at_window survival 'conditions.PluginsHealthy.status == "True"' '!has(status.disabledPlugins)' 'size(status.unmanagedJars) > 0'
      refused password console survival minecraft:list

      export RCON_PASSWORD=' second \u0041'
      prints 'Rcon: Saved the game' all_logs survival
      intact survival 1
      test "$(console survival bukkit:plugins | grep -bo Zebra | cut -d: -f1)" -gt 4096
