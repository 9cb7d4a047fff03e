# The operator waits for a slow save to finish before it stops the pod.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Laggy 1.0 'behaviour: {saveSeconds: 12}'
      new_plugin Laggy
      new_server survival 'gracefulShutdown: {timeout: 20s}'
      running survival
      place survival 1
      release Laggy 1.1
      check_now survival
      pending survival 'plugins.Laggy.resolvedVersion == "1.1"'
      at_window survival
      intact survival 1
      same "$(all_logs survival | grep -oE 'Saved the game|Stopping server' | xargs)" 'Saved the game Stopping server'
