# Changes to the pod, properties, files and ports wait for the window, also across a restart. The Service changes at once.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      in_pod survival 'echo "[\"Alex\"]" >ops.json; printf "settings:\n  allow-end: false\n" >bukkit.yml'
      k patch configmap config --patch 'data: {maps: "zoom: 2", bukkit: "settings: {warn-on-overload: false}"}'
      edit plugin/maps 'ports: [{name: map, port: 8123}, {name: voice, port: 24454, protocol: UDP, expose: true}]'
      edit server/survival 'jvm: {heap: 96Mi}, properties: {motd: "Grüße: a\\b", max-players: 7}, service: {port: 25000}'
      pending survival '["pod", "properties", "files"].all(s, s in status.availableUpdate.settings)'

      pod=$(pod_uid survival)
      k delete pod survival-0
      await pod/survival-0 "metadata.uid != '$pod'" 'conditions.Ready.status == "True"'
      prints '^motd=first$' in_pod survival 'cat server.properties'
      same "$(in_pod survival 'cat plugins/Maps/config.yml')" 'zoom: 1'
      same "$(field service/survival '.spec.ports[*].port')" 25000
