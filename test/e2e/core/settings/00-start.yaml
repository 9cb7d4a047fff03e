# The first start has the spec's properties and files.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Maps 1.0 'behaviour: {port: 8123, needsFile: config.yml}'
      k create configmap config --from-literal=maps='zoom: 1' --from-literal=ops='[]' --from-literal=bukkit='settings: {}'
      new_plugin Maps
      new_server survival 'properties: {motd: first}, storage: {storageClassName: limited, size: 64Mi}, files: [
        {path: plugins/Maps/config.yml, configMapKeyRef: {name: config, key: maps}},
        {path: ops.json, configMapKeyRef: {name: config, key: ops}, mode: create},
        {path: bukkit.yml, configMapKeyRef: {name: config, key: bukkit}, mode: merge}]'
      running survival
      runs survival Maps 1.0
      prints '^motd=first$' in_pod survival 'cat server.properties'
