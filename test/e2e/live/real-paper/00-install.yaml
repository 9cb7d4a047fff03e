# Real Paper, with plugins from the real Hangar, Modrinth, Spiget and GitHub. It needs a cluster with internet, and
# accepts the Minecraft EULA on behalf of whoever runs it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 900
    script: |
      . ../../lib/scenario.sh
      export PATIENCE=14m
      new_plugin ViaVersion 'source: {type: hangar, project: ViaVersion}'
      new_plugin EssentialsX 'source: {type: modrinth, project: essentialsx}'
      new_plugin LuckPerms 'source: {type: spigot, project: "28140"}'
      new_plugin Vault 'source: {type: github, project: MilkBowl/Vault}'
      new_server survival 'paperVersion: 1.21.4-build-231, gracefulShutdown: {timeout: 300s}, storage: {size: 5Gi},
        properties: {online-mode: "false"},
        podTemplate: {spec: {containers: [{name: papermc, resources: {limits: {memory: 3Gi}}}]}}'
      running survival 'conditions.PluginsHealthy.status == "True"' 'size(plugins) == 4'
      prints '"Paper 1.21.4"' scenario ping survival
      eventually prints '"Paper 1.21.4"' third_party_ping survival
      third_party_join survival Alex
      for plugin in ViaVersion Essentials LuckPerms Vault; do
        prints "^$plugin version " console survival "bukkit:version $plugin"
      done
