# A Minecraft upgrade is preceded by a snapshot, which holds a block that had not been saved.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/cli.sh
      release Homes 1.0 'minecraft: ["1.21.4", "1.21.11"]'
      new_plugin Homes 'instanceSelector: {matchLabels: {server: survival}}'
      new_server survival 'snapshot: {beforeUpdate: minecraft, volumeSnapshotClassName: folder}, service: {type: NodePort, nodePort: 30071}'
      running survival 'conditions.SnapshotReady.status == "True"'
      place survival 1

      release Homes 1.1 'minecraft: ["1.21.4", "1.21.11"]'
      edit server/survival 'paperVersion: "1.21.11"'
      check_now survival
      pending survival 'status.availableUpdate.paperVersion.startsWith("1.21.11")' 'plugins.Homes.resolvedVersion == "1.1"'
      at_window survival 'status.worldVersion == "1.21.11"' 'status.snapshot.latest.quiet' 'status.snapshot.latest.paperVersion.startsWith("1.21.4-")'
      runs survival Homes 1.1
      place survival 2
      prints 'Last snapshot +survival-.* on 1.21.4-' mc status survival
