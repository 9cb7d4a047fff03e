# A copy made with dataSource keeps the world's Minecraft version too.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      prints 'Saved the game' console survival 'setblock 2 64 0 diamond_block' 'minecraft:save-all flush'
      new_server copy 'paperVersion: latest, storage: {dataSource: {kind: PersistentVolumeClaim, name: old-data}}'
      running copy 'status.currentPaperVersion == "1.21.1-build-133"'
      intact copy 1 2
