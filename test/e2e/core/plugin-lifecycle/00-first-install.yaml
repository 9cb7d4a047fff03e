# A new server starts with its plugin, on the newest build, as PID 1 and without Kubernetes credentials.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Homes 1.0
      new_plugin Homes
      new_server survival
      running survival 'status.currentPaperVersion == "1.21.4-build-232"' 'plugins.Homes.installedVersion == "1.0"' \
        'conditions.PluginsHealthy.status == "True"' '!has(status.availableUpdate)'
      await plugin/homes 'conditions.Ready.status == "True"' 'status.resolvedVersion == "1.0"' 'status.matchedCount == 1'
      runs survival Homes 1.0
      prints '"Paper 1.21.4"' scenario ping survival
      prints '^java .*-Xmx128m ' in_pod survival 'tr "\0" " " </proc/1/cmdline'
      in_pod survival 'test ! -e /var/run/secrets/kubernetes.io && test ! -e /etc/minecraft-operator/staging'
      never_prints 'Downloading mojang' k logs survival-0 -c papermc
      same "$(field service/survival '.spec.ports[*].port')" 25565
      same "$(starts survival)" 1
