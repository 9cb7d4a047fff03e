# The operator dies while it copies an instance's first world.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      . ../../lib/operator.sh
      # Until the gate opens, no pod of the instance is scheduled, so the crash cannot come too late.
      new_template "server: {podTemplate: {spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
        {topologyKey: kubernetes.io/os, namespaces: [$NAMESPACE], labelSelector: {matchLabels: {run: gate}}}]}}}}},
        steps: [{name: one, image: '$(step_image one 1.21.4 1)'}]"
      new_instance "desk-$RUN"
      await "serverinstance/desk-$RUN" 'conditions.WorldReady.message.contains("No node can take")'
      crash_operator
      k run gate --image "$BUSYBOX_IMAGE" --override-type strategic --overrides '{"spec": {"terminationGracePeriodSeconds": 0,
        "securityContext": {"runAsNonRoot": true, "runAsUser": 1000, "seccompProfile": {"type": "RuntimeDefault"}}, "containers": [
        {"name": "gate", "securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}}}]}}' --command -- sleep 3600
      hosted "desk-$RUN" 'status.currentStep == "one"'
      inside "desk-$RUN" intact 1
