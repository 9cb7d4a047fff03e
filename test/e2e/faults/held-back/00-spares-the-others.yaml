# A release that crashes one server is held back from the Plugin's other servers, even in their window.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Pets 1.0
      new_plugin Pets
      new_server first
      new_server second
      running first
      running second
      place first 1

      release Pets 1.1 'behaviour: {crashesServer: true}'
      check_now first
      pending second 'plugins.Pets.resolvedVersion == "1.1"'
      pending first 'plugins.Pets.resolvedVersion == "1.1"'
      update_now first
      await server/first 'status.phase == "Failed"' 'status.failedReleases.exists(r, r.version == "1.1")'
      await server/second '!has(status.availableUpdate)' 'status.notes.exists(n, n.plugin == "pets" && n.message.contains("1.1"))'
      open_window second
      holds 3s server/second '!has(status.update)'
      same "$(starts second)" 1
