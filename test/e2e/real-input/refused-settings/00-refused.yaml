# A file that would start the migration again, and a heap beyond the limit, are refused with what to write.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      k create configmap nether --from-literal=file='entities: {}'
      new_server survival 'paperVersion: latest, files: [{path: world_nether/paper-world.yml, configMapKeyRef: {name: nether, key: file}}]'
      await server/survival 'conditions.Stalled.reason == "InvalidSpec"' \
        'conditions.Ready.message.contains("world/dimensions/minecraft/the_nether/paper-world.yml")'
      edit server/survival 'jvm: {args: [-Xmx4G]},
        files: [{path: world/dimensions/minecraft/the_nether/paper-world.yml, configMapKeyRef: {name: nether, key: file}}]'
      await server/survival 'conditions.Ready.message.contains("jvm.args[0]")' 'conditions.Ready.message.contains("256Mi")'
      edit server/survival 'jvm: {args: [-Xmx128m]}'
      running survival
      never_prints migration game_log survival
