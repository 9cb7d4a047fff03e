# A populator's source reaches the claim, which then waits for it. Where a source leaves the volume empty,
# no world is made.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/claims.sh
      new_server restored 'storage: {dataSource: {apiGroup: volsync.backube, kind: ReplicationDestination, name: world}}'
      await persistentvolumeclaim/restored-data 'spec.dataSourceRef.kind == "ReplicationDestination"'
      await server/restored 'conditions.Ready.message.contains("filled from ReplicationDestination world")'

      new_claim empty
      on_claims true empty
      new_server copy 'storage: {dataSource: {kind: PersistentVolumeClaim, name: empty}}'
      await server/copy 'conditions.Stalled.reason == "WorldMissing"' 'conditions.Ready.message.contains("dataSource")'
      refused NotFound k get pod restored-0 copy-0
      k delete papermcserver restored copy
