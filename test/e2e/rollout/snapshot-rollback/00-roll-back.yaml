# A server without backups is rolled back to its snapshot, and what that replaces is kept as another.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/cli.sh
      new_server survival 'snapshot: {beforeUpdate: minecraft, volumeSnapshotClassName: folder}'
      running survival 'conditions.SnapshotReady.status == "True"'
      place survival 1
      edit server/survival 'paperVersion: "1.21.11"'
      pending survival
      at_window survival 'status.worldVersion == "1.21.11"' 'status.rollbackPoint.kind == "VolumeSnapshot"'
      place survival 2

      mc rollback survival --yes
      running survival 'status.worldVersion == "1.21.4"' 'status.lastRestore.replacedStateIn.kind == "VolumeSnapshot"'
      intact survival 1
      absent survival 2
