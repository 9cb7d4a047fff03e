# update asks before a Minecraft upgrade, and follows it. The console keeps working while a new password is pending.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/cli.sh
      release Homes 1.0 'minecraft: ["1.21.4", "1.21.8"]'
      new_plugin Homes
      new_server survival 'gracefulShutdown: {warning: 2s}'
      running survival
      shows "$(mc update survival)" 'survival has no update'
      place survival 1

      k create secret generic rcon --from-literal password=another-password
      edit server/survival 'paperVersion: "1.21.8", rcon: {passwordSecret: {name: rcon, key: password}}'
      run=$(pod_run survival)
      exits 1 'pass --yes' mc update survival </dev/null
      same "$(field server/survival '.metadata.annotations.mc\.k8s\.lex\.la/update-now')none" none
      prints 'joined' mc console survival standin:join Alex
      shows "$(printf 'list\nbukkit:version Homes\n' | mc console survival)" 'There are 1 of' '^Homes version 1.0$'
      same "$(pod_run survival)" "$run"

      progress=$(echo yes | mc update survival)
      shows "$progress" 'a Minecraft upgrade' '~ rcon' ' Warning ' ' Stopping ' ' Verifying ' 'survival is updated, and runs Paper 1.21.8'
      prints 'Test passed' kubectl mc console survival --namespace "$NAMESPACE" -- execute if block 1 64 0 diamond_block
