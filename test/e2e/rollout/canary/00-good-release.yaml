# Three servers follow a good release once it has soaked, and not before, although their windows are open.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Shop 1.0
      new_plugin Shop
      new_server canary
      for server in one two three; do
        new_server $server 'canary: {selector: {matchLabels: {server: canary}}, soak: 20s}'
      done
      for server in canary one two three; do
        running $server
        open_window $server
      done

      release Shop 1.1
      check_now canary
      await server/one 'status.canary.awaiting.exists(a, a.version == "1.1" && has(a.until))' '!has(status.availableUpdate)'
      until=$(field server/one '.status.canary.awaiting[0].until')
      for server in one two three; do
        running $server 'plugins.Shop.installedVersion == "1.1"' 'status.lastUpdate.successful'
        await pod/$server-0 "timestamp(metadata.creationTimestamp) >= timestamp('$until')"
        runs $server Shop 1.1
      done
