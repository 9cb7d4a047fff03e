# A server that wants a PROXY header on every connection becomes ready.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      k create configmap global --from-literal=file='proxies: {proxy-protocol: true}'
      edit server/survival 'files: [{path: config/paper-global.yml, mode: merge, configMapKeyRef: {name: global, key: file}}]'
      pending survival
      at_window survival
      prints 'proxy-protocol: true' in_pod survival 'cat config/paper-global.yml'
