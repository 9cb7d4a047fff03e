# Four servers get an update. One of them is then suspended, and one is held between its stop and its verdict.
# A fifth server falls asleep.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ./lib.sh
      release Homes 1.1
      edit server/waiting 'properties: {motd: second}'
      edit server/verifying "podTemplate: {spec: {initContainers: [{name: hold, image: '$BUSYBOX_IMAGE',
        command: [sh, -c, 'until [ -e /dev/shm/go ]; do sleep 1; done'],
        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}"
      edit server/asleep 'idle: {suspendAfter: 4s}'
      for server in waiting suspended warned verifying; do check_now "$server"; done
      for server in waiting suspended warned verifying; do pending "$server" 'plugins.Homes.resolvedVersion == "1.1"'; done

      edit server/suspended 'suspend: true'
      update_now verifying
      await server/suspended 'status.phase == "Suspended"' 'has(status.availableUpdate)'
      await server/asleep 'status.phase == "Suspended"' 'conditions.Ready.reason == "Idle"'
      edit server/asleep 'idle: {suspendAfter: 1h}'
      k wait --for delete pod/suspended-0 pod/asleep-0 --timeout 2m
      eventually prints Sleeping list_ping player asleep
      await server/verifying 'status.update.step == "Verifying"'
      await pod/verifying-0 'status.initContainerStatuses.exists(c, c.name == "hold" && has(c.state.running))'
      running steady '!has(status.availableUpdate)'
