# A plugin that disables itself some seconds after a start that was slow to end fails the update.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Homes 1.0
      new_plugin Homes
      new_server survival
      running survival
      release Homes 1.1 'behaviour: {firstTickSeconds: 7, disablesAfterSeconds: 5}'
      check_now survival
      pending survival 'plugins.Homes.resolvedVersion == "1.1"'
      update_now survival
      await server/survival 'status.phase == "Failed"' 'status.lastUpdate.failedPlugins == ["Homes"]'
