# Files that were saved in Windows-1252 with CRLF do not keep the server from starting, and only the merged values change.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      in_pod survival 'printf "# Caf\351\r\nprefix: \247a\r\nlimit: 1\r\n" >plugins/Homes/config.yml
        printf "{\r\n\t\"caf\351\": 1,\r\n\t\"limit\": 1\r\n}\r\n" >plugins/Homes/data.json'
      hashes=$(in_pod survival 'for file in config.yml data.json; do sed "/limit/s/1/7/" plugins/Homes/$file | sha256sum; done')
      k create configmap windows --from-literal=limit='{"limit": 7}'
      edit server/survival 'files: [
        {path: plugins/Homes/config.yml, configMapKeyRef: {name: windows, key: limit}, mode: merge},
        {path: plugins/Homes/data.json, configMapKeyRef: {name: windows, key: limit}, mode: merge}]'
      at_window survival
      runs survival Homes 1.0
      same "$(console survival 'homes:config limit')" 'Integer 7'
      same "$(in_pod survival 'for file in config.yml data.json; do sha256sum <plugins/Homes/$file; done')" "$hashes"
