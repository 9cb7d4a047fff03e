# A password with a backslash, non-ASCII letters and a trailing newline works: the operator can check the plugins.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      printf '%s\n' 'pä\ss=wört#雪' | k create secret generic console --from-file=password=/dev/stdin
      release Zebra 1.0
      new_plugin Zebra
      new_server survival 'rcon: {passwordSecret: {name: console, key: password}}'
      running survival 'conditions.PluginsHealthy.status == "True"'
      export RCON_PASSWORD='pä\ss=wört#雪'
      runs survival Zebra 1.0
