# A flag that the JVM refuses fails the update. Taking it out repairs the server outside the window.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      new_server survival
      running survival
      place survival 1
      edit server/survival 'jvm: {args: ["-XX:+NoSuchFlag"]}'
      pending survival
      update_now survival
      await server/survival 'status.phase == "Failed"' '!status.lastUpdate.successful' 'conditions.Ready.message.contains("NoSuchFlag")'

      broken=$(revision survival)
      edit server/survival 'jvm: {args: null}'
      updated survival "$broken"
      intact survival 1
