# A new server says what it lacks, writes nothing while it waits, and starts once all is corrected.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      says() { await server/survival 'conditions.Ready.status == "False"' "conditions.Ready.message.contains('$1')"; }
      refused pinnedVersion new_plugin Homes 'versionPolicy: pinned'

      new_server survival 'eula: false'
      says eula
      edit server/survival 'eula: true, rcon: {passwordSecret: {name: console, key: password}}'
      says console
      new_plugin Homes
      await plugin/homes 'conditions.Ready.status == "False"' 'status.repositoryStatus == "unavailable"'
      k create secret generic console --from-literal=password=hunter2
      await server/survival 'status.phase == "Pending"' 'status.notes.exists(n, n.reason == "NotFound" && n.plugin == "homes")'
      sleep 6
      version=$(field server/survival .metadata.resourceVersion) asked=$(requests "service: hangar, project: $(project Homes)")
      holds 4s server/survival "metadata.resourceVersion == '$version'"
      same "$(requests "service: hangar, project: $(project Homes)")" "$asked"
      refused NotFound k get pod survival-0

      release Houses 1.0
      edit plugin/homes "source: {project: $(project Houses)}"
      running survival 'plugins.Houses.installedVersion == "1.0"' '!("Stalled" in conditions)'
