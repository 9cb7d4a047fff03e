# The update that was past its stop ends well in the same pod. The stopped servers come back as they were, and the
# pending update applies on request.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ./lib.sh
      pod=$(pod_uid verifying) before=$(revision waiting)
      k exec verifying-0 -c hold -- touch /dev/shm/go
      edit server/suspended 'suspend: false'
      prints 'Come back in a moment' try_to_join player asleep
      update_now waiting

      running verifying 'status.lastUpdate.successful' '!has(status.availableUpdate)'
      same "$(pod_uid verifying)" "$pod"
      runs verifying Homes 1.1

      running suspended
      pending suspended 'plugins.Homes.resolvedVersion == "1.1"'
      runs suspended Homes 1.0
      same "$(agent suspended)" "$(cat "$BEFORE/image")"

      running asleep '!has(status.availableUpdate)'
      eventually prints 'Paper 1.21.4' list_ping player asleep

      updated waiting "$before" '!has(status.availableUpdate)'
      runs waiting Homes 1.1
      prints '^motd=second$' console waiting 'standin:property motd'

      for server in verifying suspended asleep waiting; do
        intact "$server" 1
        same "$server started $(starts "$server") times" "$server started 2 times"
      done
