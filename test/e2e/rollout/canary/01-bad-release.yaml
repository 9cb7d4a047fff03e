# A release that fails on the canary stops there, also after the soak would have ended.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Shop 1.2 'behaviour: {failsToEnable: true}'
      check_now canary
      await server/canary 'status.phase == "Failed"' 'status.disabledPlugins == ["Shop"]'
      await server/one 'status.canary.awaiting.exists(a, a.version == "1.2" && a.failed)'
      sleep 21
      for server in one two three; do
        running $server 'plugins.Shop.resolvedVersion == "1.1"' '!has(status.availableUpdate)' '!status.notes.exists(n, n.reason == "Conflict")'
        same "$(starts $server)" 2
      done
      prints 'Awaits +shop 1\.2, failed on a canary' kubectl mc status one --namespace "$NAMESPACE"
