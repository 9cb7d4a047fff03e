# A new instance starts in the world of the first step.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      new_template "server: {paperVersion: 1.21.x, service: {type: NodePort}}, steps: [
        {name: one, image: '$(step_image one 1.21.4 1)'}, {name: two, image: '$(step_image two 1.21.1 2)'},
        {name: unpullable, image: '$IMAGE_REGISTRY/no-such-image:1'}, {name: empty, image: '$BUSYBOX_IMAGE'}]"
      new_instance "desk-$RUN"
      hosted "desk-$RUN" 'status.currentStep == "one"'
      inside "desk-$RUN" intact 1
      inside "desk-$RUN" place 7
      inside "desk-$RUN" in_pod 'echo mine >plugins/notes.txt'
