# The server starts on the newest Minecraft that both plugins support, and names the one that holds it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Maps 1.0 'minecraft: ["1.21.4", "1.21.11"]'
      release Maps 2.0 'minecraft: ["26.1.2", "26.2"], apiVersion: "26.1", java: 25'
      release Claims 1.0 'minecraft: ["1.21.4", "1.21.11"]'
      new_plugin Maps
      new_plugin Claims
      new_server survival 'paperVersion: latest, jvm: {args: [-Dpaper.disableMigrationDelay=true]}'
      running survival 'status.currentPaperVersion == "1.21.11-build-132"' 'plugins.Maps.installedVersion == "1.0"' \
        'status.notes.filter(n, n.reason == "HoldsUpgrade").map(n, n.plugin) == ["claims"]'
      prints 'version "21' in_pod survival 'java -version 2>&1'
