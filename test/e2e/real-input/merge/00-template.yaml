# A merge before a plugin's first start keeps the template from its jar, comments included.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Homes 1.0 'config: "# How many homes a player may have.\nlimit: 3\n\ncurfew:\n  mode: off\n  from: 22:00\n  strict: \"yes\"\n  times: [12:30, 010]\n"'
      k create configmap config --from-literal=homes='limit: 5'
      new_plugin Homes
      new_server survival 'files: [{path: plugins/Homes/config.yml, configMapKeyRef: {name: config, key: homes}, mode: merge}]'
      running survival
      same "$(console survival 'homes:config limit')" 'Integer 5'
      same "$(console survival 'homes:config curfew')" '{mode: Boolean false, from: Integer 1320, strict: String yes, times: [Integer 750, Integer 8]}'
      prints '^# How many homes a player may have' in_pod survival 'cat plugins/Homes/config.yml'
