# Players who arrive from one address do not throttle each other.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      new_server survival 'properties: {online-mode: false}, service: {type: NodePort}'
      running survival
      prints 'connection-throttle: -1' in_pod survival 'cat bukkit.yml'
      third_party_join survival Alex
      third_party_join survival Sam
