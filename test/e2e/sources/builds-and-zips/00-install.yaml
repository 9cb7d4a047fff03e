# Jenkins and CurseForge want credentials of the agent too. Builds that have not succeeded are passed over, a
# CurseForge project brings its dependency, and two jars come out of zips.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Npcs 2.0 "source: jenkins, token: 'ci:token-$RUN'"
      release Npcs 2.1 'source: jenkins, result: UNSTABLE'
      release Npcs 2.2 'source: jenkins, building: true'
      release Bridge 2.11 'source: geysermc'
      release Core 1.0 'source: curseforge'
      release Shop 3.0 "source: curseforge, depend: [Core], links: [{project: $(project Core)}]"
      release Closed 1.0 'source: curseforge, optOut: true'
      release Towns 0.9 'source: modrinth, zip: true'
      release Paid 4.2 "source: url, project: paid-$RUN.zip, zip: true"
      k create secret generic keys --from-literal=jenkins="ci:token-$RUN" --from-literal=curseforge="$CURSEFORGE_KEY"

      curseforge='source: {type: curseforge, credentialsSecret: {name: keys, key: curseforge}}'
      new_plugin Npcs "source: {type: jenkins, project: null, url: '$(job_url Npcs)', credentialsSecret: {name: keys, key: jenkins}}"
      new_plugin Bridge 'source: {type: geysermc}'
      new_plugin Shop "$curseforge"
      new_plugin Closed "$curseforge, optional: true"
      new_plugin Towns 'source: {type: modrinth}'
      new_plugin Paid "source: {type: url, project: null, url: '$REPOSITORIES/files/paid-$RUN.zip', file: 'Paid-*.jar'}"
      new_server survival
      running survival 'conditions.PluginsHealthy.status == "True"' 'plugins.Core.added' \
        'plugins.Npcs.installedVersion == "2.0-b1"' 'plugins.Bridge.installedVersion == "2.11-b1"' \
        'status.notes.exists(n, n.plugin == "closed" && n.reason == "NotInstallable" && n.message.contains("source type url"))'
      for plugin in 'Npcs 2.0' 'Bridge 2.11' 'Core 1.0' 'Shop 3.0' 'Towns 0.9' 'Paid 4.2'; do
        runs survival $plugin
      done

      secrets="token-$RUN|stand-in/key"
      never_prints "$secrets" in_pod survival 'cat /proc/1/environ; find . -type f -exec cat {} +'
      never_prints "$secrets" k get papermcservers,plugins,pods,events -o yaml
      never_prints "$secrets" k logs survival-0 --all-containers
