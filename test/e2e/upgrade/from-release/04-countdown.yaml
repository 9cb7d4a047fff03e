# The update that was in its countdown ends well, and stops the server no sooner than the player was told.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ./lib.sh
      running warned 'status.lastUpdate.successful' '!has(status.availableUpdate)'
      await pod/warned-0 "timestamp(metadata.creationTimestamp) >= timestamp('$(cat "$BEFORE/stop")')"
      prints 'Server closed' screen warned Alex
      runs warned Homes 1.1
      intact warned 1
      same "$(starts warned)" 2
