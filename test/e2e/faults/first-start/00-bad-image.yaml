# A server whose first pod cannot start says why, and takes the correction at once.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      pod() { echo "podTemplate: {spec: {containers: [{name: papermc, $1 resources: {limits: {memory: 256Mi}}}]}}"; }
      release Shop 1.0 'behaviour: {needsFile: licence.txt}'
      new_plugin Shop
      new_server survival "$(pod 'image: no-such-image, imagePullPolicy: Never,')"
      await server/survival 'status.phase == "Failed"' 'conditions.Ready.message.contains("no-such-image")'
      edit server/survival "$(pod '')"
      await server/survival 'status.phase == "Failed"' 'conditions.Ready.message.contains("plugins/Shop/licence.txt is missing")'
