# update-now needs no window, gives the players their countdown, and acts once.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      before=$(revision survival)
      place survival 1
      join survival Steve
      edit server/survival 'properties: {motd: third}'
      pending survival
      update_now survival
      await server/survival 'status.update.step == "Warning"' 'status.phase == "Updating"'
      updated survival "$before"
      same "$(screen survival Steve | grep -oE 'seconds?|Server closed' | xargs)" 'seconds seconds Server closed'
      intact survival 1

      edit server/survival 'properties: {motd: fourth}'
      pending survival
      holds 2s server/survival "$AT_REST"
      same "$(starts survival)" 3
