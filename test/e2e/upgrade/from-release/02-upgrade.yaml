# This checkout takes over during a players' countdown. It restarts nothing, and changes nothing that is pending.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ./lib.sh
      mkdir -p "$BEFORE"
      operator_image >"$BEFORE/image"
      for server in $SERVERS; do footprint "$server" >"$BEFORE/$server"; done
      for server in steady waiting asleep warned verifying; do prints '://' cat "$BEFORE/$server"; done
      released=$(leader)
      # With the image published first, the upgrade takes less of the countdown.
      image=$("$ROOT/test/cluster/operator" image)
      differs "$image" "$(operator_image)"

      join warned Alex
      update_now warned
      await server/warned 'status.update.step == "Warning"' 'has(status.update.stopAt)'
      field server/warned .status.update.stopAt >"$BEFORE/stop"
      "$ROOT/test/cluster/operator" deploy "$ROOT/test/standin/operator.env"
      operator wait --for delete "pod/$released" --timeout 1m
      untouched warned

      # Only the new operator is left to answer these requests, so an answer shows that it has looked at the server.
      for server in $SERVERS; do check_now "$server"; done
      for server in $SERVERS; do
        await "server/$server" 'status.requests.checkNow == metadata.annotations["mc.k8s.lex.la/check-now"]' 'conditions.Reconciled.status == "True"'
      done
      running steady
      holds 3s server/steady '!has(status.availableUpdate)' '!has(status.update)' 'conditions.Ready.status == "True"'
      pending waiting
      await server/suspended 'status.phase == "Suspended"'
      await server/asleep 'status.phase == "Suspended"' 'conditions.Ready.reason == "Idle"'
      await server/verifying 'status.update.step == "Verifying"'
      untouched steady waiting suspended asleep verifying
