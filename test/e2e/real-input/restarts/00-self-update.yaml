# A plugin downloads a release of itself, and only the game's container restarts. The locked release runs, with java
# as PID 1.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Homes 1.0
      new_plugin Homes
      new_server survival 'properties: {motd: old}'
      running survival
      edit server/survival 'properties: {motd: new}'
      pending survival
      k create configmap before --from-literal=pod="$(pod_uid survival)"

      self_update survival Homes 2.0
      console survival stop || true
      await server/survival 'status.checkedRun.endsWith("/1")'
      runs survival Homes 1.0
      same "$(in_pod survival 'cat /proc/1/comm')" java
