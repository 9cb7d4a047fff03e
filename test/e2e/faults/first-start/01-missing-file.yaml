# So does one whose plugin lacks a file.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 1
      broken=$(revision survival)
      k create secret generic shop --from-literal=licence=1234
      edit server/survival 'files: [{path: plugins/Shop/licence.txt, secretKeyRef: {name: shop, key: licence}}]'
      updated survival "$broken" 'conditions.PluginsHealthy.status == "True"'
      runs survival Shop 1.0
      intact survival 1
