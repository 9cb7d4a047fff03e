# The server with nothing to do has been left alone throughout. Its released agent stages an update for the new
# operator, and the new agent then takes over its volume.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ./lib.sh
      untouched steady
      same "$(agent steady)" "$(cat "$BEFORE/image")"
      before=$(revision steady)
      release Maps 1.1 'behaviour: {port: 8123, needsFile: config.yml}'
      check_now steady
      pending steady 'plugins.Maps.resolvedVersion == "1.1"' '!has(status.availableUpdate.settings)'
      update_now steady
      updated steady "$before" '!has(status.unmanagedJars)'
      same "$(agent steady)" "$(operator_image)"
      runs steady Maps 1.1
      same "$(in_pod steady 'ls plugins/*.jar | wc -l')" 1
      prints '^max-players=7$' console steady 'standin:property max-players'
      prints 'allow-end: false' in_pod steady 'cat bukkit.yml'
      intact steady 1
      same "$(starts steady)" 2
