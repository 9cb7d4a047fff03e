# The folder moves in on its own Minecraft version, and takes the newest stable release for it from each recorded
# history. The folder's own ViaVersion gives way, and Chunky's newer releases are for other versions or loaders.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      for slug in essentialsx viaversion viabackwards chunky griefprevention discordsrv; do
        new_plugin "$slug" "source: {type: modrinth, project: $slug}"
      done
      new_plugin geyser 'source: {type: hangar, project: Geyser}'
      new_server survival 'paperVersion: latest, storage: {existingClaim: old-data}, properties: {online-mode: false}'
      running survival 'status.currentPaperVersion == "1.21.4-build-232"' 'conditions.PluginsHealthy.status == "True"' \
        'size(plugins) == 7' '"Geyser-Spigot" in plugins' 'status.unmanagedJars == ["Handmade.jar"]'
      for plugin in 'Essentials 2.21.2' 'ViaVersion 5.7.1' 'ViaBackwards 5.7.1' 'Chunky 1.4.40' 'GriefPrevention 16.18.5' 'DiscordSRV 1.30.4'; do
        runs survival $plugin
      done
      intact survival 1 2
