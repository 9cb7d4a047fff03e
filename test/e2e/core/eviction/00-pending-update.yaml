# A server with a staged update, which a restart must not apply.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Homes 1.0
      new_plugin Homes
      new_server survival
      running survival
      release Homes 1.1
      check_now survival
      pending survival 'plugins.Homes.resolvedVersion == "1.1"'
