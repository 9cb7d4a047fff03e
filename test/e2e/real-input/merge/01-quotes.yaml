# Paper reads YAML 1.1, so adding or removing quotes is a change. The values beside it keep their types.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      k create configmap config --from-literal=homes='curfew: {mode: "off", from: "22:00", strict: yes}' --dry-run=client -o yaml | k replace -f -
      pending survival
      at_window survival
      same "$(console survival 'homes:config curfew')" '{mode: String off, from: String 22:00, strict: Boolean true, times: [Integer 750, Integer 8]}'
      same "$(console survival 'homes:config limit')" 'Integer 5'
