# With room again, the update goes ahead and nothing is lost.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      before=$(revision survival)
      place survival 2
      edit server/survival 'suspend: false, storage: {size: 128Mi}'
      updated survival "$before" '!("DiskPressure" in conditions)'
      intact survival 2
