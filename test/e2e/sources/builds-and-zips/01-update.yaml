# The running build is pruned and a download meets a 502. The sidecar stages a new release from each source all the same.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      prune Npcs 2
      release Bridge 2.11 'source: geysermc, paddingMiB: 1'
      release Shop 3.1 "source: curseforge, depend: [Core], links: [{project: $(project Core)}]"
      release Towns 1.0 'source: modrinth, zip: true'
      fault bad-gateway-once "service: curseforge, project: $(project Shop), file: Shop-3.1.jar"
      check_now survival
      pending survival 'plugins.Npcs.resolvedVersion == "2.0-b1"' 'plugins.Bridge.resolvedVersion == "2.11-b2"' \
        'plugins.Shop.resolvedVersion == "3.1"' 'plugins.Towns.resolvedVersion == "1.0"'

      release Npcs 2.3 'source: jenkins'
      check_now survival
      pending survival 'plugins.Npcs.resolvedVersion == "2.3-b4"'
      at_window survival 'plugins.Bridge.installedVersion == "2.11-b2"'
      for plugin in 'Npcs 2.3' 'Shop 3.1' 'Towns 1.0'; do
        runs survival $plugin
      done
