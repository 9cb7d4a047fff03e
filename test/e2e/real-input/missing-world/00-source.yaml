# A populator's source reaches the claim. Where it leaves the volume empty, no world is made.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      new_server restored 'storage: {dataSource: {apiGroup: volsync.backube, kind: ReplicationDestination, name: world}}'
      await persistentvolumeclaim/restored-data 'spec.dataSourceRef.kind == "ReplicationDestination"'
      await server/restored 'conditions.Stalled.reason == "WorldMissing"' 'conditions.Ready.message.contains("dataSource")'
      refused NotFound k get pod restored-0
      k delete papermcserver restored
