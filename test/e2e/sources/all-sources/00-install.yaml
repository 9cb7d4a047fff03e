# One server takes plugins from five sources. One needs credentials, and one brings a dependency that no Plugin
# declares.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      spigot=$((0x$RUN))
      release Core 1.0 'source: modrinth'
      release Shop 2.0 "source: modrinth, depend: [Core], links: [{project: $(project Core)}]"
      release Maps 3.0
      release Vault 1.7 "source: spigot, project: '$spigot', minecraft: ['1.21']"
      release Packets 5.0 "source: github, project: example/$(project Packets)"
      release Paid 4.2 "source: url, project: paid-$RUN.jar, token: Bearer licence-$RUN"
      k create secret generic licence --from-literal=header="Bearer licence-$RUN"

      new_plugin Shop 'source: {type: modrinth}'
      new_plugin Maps
      new_plugin Vault "source: {type: spigot, project: '$spigot'}"
      new_plugin Packets "source: {type: github, project: example/$(project Packets)}"
      new_plugin Paid "source: {type: url, project: null, url: '$REPOSITORIES/files/paid-$RUN.jar', credentialsSecret: {name: licence, key: header}}"
      new_server survival
      running survival 'conditions.PluginsHealthy.status == "True"' 'size(plugins) == 6' 'plugins.Core.added' \
        '["hangar", "modrinth", "spigot", "github", "url"].all(s, status.plugins.exists(p, p.source == s))'
      for plugin in 'Core 1.0' 'Shop 2.0' 'Maps 3.0' 'Vault 1.7' 'Packets 5.0' 'Paid 4.2'; do
        runs survival $plugin
      done
