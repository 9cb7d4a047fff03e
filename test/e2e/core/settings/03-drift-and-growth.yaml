# Edits to the operator's objects are undone, and the volume grows, all without a restart.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      run=$(pod_run survival)
      k patch service survival --patch 'spec: {selector: {stray: label}}'
      k delete service survival-internal
      k set image statefulset/survival papermc=example.invalid/wrong
      await service/survival '!("stray" in spec.selector)'
      await service/survival-internal 'spec.ports[0].port == 8123'
      await statefulset/survival 'spec.template.spec.containers[0].image.contains("21-jre")'

      edit server/survival 'storage: {size: 128Mi}'
      await persistentvolumeclaim/survival-data 'status.capacity.storage == "128Mi"'
      same "$(pod_run survival)" "$run"
