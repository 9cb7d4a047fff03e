# Paper has 26.2, but EssentialsX lists nothing above 1.21.8. Every plugin whose list ends below 26.2 is named, and no other.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/cli.sh
      holders='status.notes.filter(n, n.reason == "HoldsUpgrade").map(n, n.plugin)'
      pending survival 'status.availableUpdate.paperVersion == "1.21.8-build-60"' 'status.currentPaperVersion == "1.21.4-build-232"' \
        "['essentialsx', 'viaversion', 'viabackwards', 'griefprevention', 'discordsrv'].all(p, p in $holders)" "!$holders.exists(p, p in ['chunky', 'geyser'])" \
        'status.notes.exists(n, n.plugin == "essentialsx" && n.message.contains("1.21.8"))'
      shows "$(mc status survival)" '^Held back' 'Essentials .* holds upgrade' 'Chunky .* ok'
