# A plugin that takes the JVM down is removed as soon as its Plugin is deleted.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 2
      release Native 1.0 'behaviour: {haltsOnEnable: true}'
      new_plugin Native
      pending survival 'plugins.Native.resolvedVersion == "1.0"'
      update_now survival
      await server/survival 'status.phase == "Failed"' '!status.lastUpdate.successful'

      broken=$(revision survival)
      k delete plugin native
      updated survival "$broken" '!("Native" in plugins)'
      intact survival 1 2
