# A release that does not enable fails the update. The message names it and quotes the log.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Claims 1.0
      release Shop 1.0 'minecraft: ["1.21.4", "1.21.8"]'
      new_plugin Claims
      new_plugin Shop
      new_server survival 'paperVersion: latest'
      running survival 'status.currentPaperVersion == "1.21.4-build-232"'
      place survival 1

      release Shop 1.1 'minecraft: ["1.21.4", "1.21.8"], behaviour: {failsToEnable: true}'
      check_now survival
      pending survival 'plugins.Shop.resolvedVersion == "1.1"'
      open_window survival
      await server/survival 'status.phase == "Failed"' '!status.lastUpdate.successful' 'status.disabledPlugins == ["Shop"]' \
        'status.lastUpdate.message.contains("Shop could not reach its database")' 'conditions.PluginsHealthy.status == "False"'
      close_window survival
      intact survival 1
      prints '^UpdateFailed$' events survival
