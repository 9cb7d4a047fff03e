# A second volume in the world's place is refused before anything has touched it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/claims.sh
      new_claim second
      new_server survival 'podTemplate: {spec: {volumes: [{name: second, persistentVolumeClaim: {claimName: second}}],
        containers: [{name: papermc, resources: {limits: {memory: 256Mi}}, volumeMounts: [{name: second, mountPath: /data/world}]}]}}'
      await server/survival 'conditions.Stalled.reason == "InvalidSpec"' 'conditions.Ready.message.contains("Paper 26")'
      refused NotFound k get pod survival-0
