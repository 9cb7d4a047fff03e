# An added plugin is downloaded at once, changes nothing before the window, and is installed in it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 1
      run=$(pod_run survival) files=$(jars survival)
      release Warps 3.0 'source: modrinth'
      new_plugin Warps 'source: {type: modrinth}'
      pending survival 'status.availableUpdate.plugins.map(p, [p.name, p.version]) == [["Warps", "3.0"]]' \
        'status.availableUpdate.paperVersion == status.currentPaperVersion' 'conditions.UpdateAvailable.status == "True"'
      holds 3s server/survival 'status.phase == "Running"' 'conditions.Ready.status == "True"'
      same "$(pod_run survival)" "$run"
      same "$(jars survival)" "$files"

      downloads=$(requests "service: modrinth, project: $(project Warps), file: '*'")
      at_window survival 'plugins.Warps.installedVersion == "3.0"'
      same "$(requests "service: modrinth, project: $(project Warps), file: '*'")" "$downloads"
      runs survival Warps 3.0
      intact survival 1
      prints 'Rcon: Saved the game' all_logs survival
