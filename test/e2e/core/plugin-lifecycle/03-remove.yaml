# Deleting a Plugin takes its jar away at the window and leaves its data. Each update was one restart.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 3
      in_pod survival 'echo spawn >plugins/Warps/warps.yml'
      k delete plugin warps
      pending survival 'status.availableUpdate.plugins.map(p, [p.name, has(p.version)]) == [["Warps", false]]'
      runs survival Warps 3.0
      at_window survival '!("Warps" in plugins)'
      never_prints Warps console survival bukkit:plugins
      same "$(in_pod survival 'cat plugins/Warps/warps.yml')" spawn
      intact survival 1 2 3
      same "$(starts survival)" 4
      for reason in PluginsResolved UpdateAvailable PluginDownloaded UpdateStarted UpdateCompleted; do
        prints "^$reason\$" events survival
      done
