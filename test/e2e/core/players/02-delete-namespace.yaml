# A namespace with a running server, a player, a Plugin and a pending update can be deleted.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Homes 1.0
      new_plugin Homes
      join survival Steve
      await plugin/homes 'status.matchedCount == 1'
      kubectl delete namespace "$NAMESPACE" --timeout 90s
