# The released operator starts six servers, and each gets a block that is not saved yet.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ./lib.sh
      # The CRDs are the release's own, whose status has no history.
      never_prints '"history":' kubectl get crd papermcservers.mc.k8s.lex.la -o json
      release Maps 1.0 'behaviour: {port: 8123, needsFile: config.yml}'
      release Homes 1.0
      new_plugin Maps 'instanceSelector: {matchLabels: {server: steady}}, ports: [{name: map, port: 8123}]'
      new_plugin Homes 'instanceSelector: {matchExpressions: [{key: server, operator: In, values: [waiting, suspended, warned, verifying]}]}'
      k create configmap config --from-literal=maps='zoom: 1' --from-literal=ops='[]'
      k create secret generic config --from-literal=bukkit='settings: {allow-end: false}'
      new_server steady 'jvm: {heap: 96Mi}, service: {port: 25000}, properties: {motd: "Grüße", max-players: 7, difficulty: hard}, files: [
        {path: plugins/Maps/config.yml, configMapKeyRef: {name: config, key: maps}},
        {path: ops.json, configMapKeyRef: {name: config, key: ops}, mode: create},
        {path: bukkit.yml, secretKeyRef: {name: config, key: bukkit}, mode: merge}]'
      for server in waiting suspended asleep warned verifying; do new_server "$server"; done
      busybox_pod player
      for server in $SERVERS; do
        running "$server"
        place "$server" 1
      done
      same "$(agent steady)" "$(operator_image)"
