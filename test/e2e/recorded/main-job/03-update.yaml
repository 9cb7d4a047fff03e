# The window opens. Blocks from before the move and from just now survive, and a client that we did not write joins.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 3
      at_window survival 'status.currentPaperVersion == "1.21.8-build-60"' 'conditions.PluginsHealthy.status == "True"' \
        'size(plugins) == 7' '!has(status.availableUpdate)'
      intact survival 1 2 3
      runs survival Essentials 2.21.2
      runs survival Handmade 1.0
      prints '1\.21\.8' third_party_ping survival
      third_party_join survival Alex
      prints 'Alex joined the game' game_log survival
