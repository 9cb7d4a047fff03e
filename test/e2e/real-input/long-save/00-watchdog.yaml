# A flush that would outlast the watchdog is prepared with a plain save. Paper's own time-out is raised to that of the
# shutdown.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      k create configmap spigot --from-literal=file='settings: {timeout-time: 8}'
      new_server survival 'gracefulShutdown: {timeout: 2m}, files: [{path: spigot.yml, mode: merge, configMapKeyRef: {name: spigot, key: file}}]'
      running survival
      prints 'timeout-time: 8' in_pod survival 'cat spigot.yml'
      place survival 1
      console survival 'standin:slow-flush 30 3'
      edit server/survival 'files: null'
      pending survival
      in_pod survival 'rm spigot.yml'
      at_window survival
      intact survival 1
      never_prints 'stopped responding' all_logs survival
      prints 'timeout-time: 120' in_pod survival 'cat spigot.yml'
