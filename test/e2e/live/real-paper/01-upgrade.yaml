# A Minecraft upgrade in the window keeps a block that was not saved, and the agent has fetched Mojang's jar
# beforehand.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 900
    script: |
      . ../../lib/scenario.sh
      export PATIENCE=14m
      console survival minecraft:save-off 'minecraft:forceload add 0 0'
      eventually prints 'Changed the block' console survival 'minecraft:setblock 1 200 0 diamond_block'
      edit server/survival 'paperVersion: "1.21.11"'
      pending survival 'status.availableUpdate.paperVersion.startsWith("1.21.11-")'
      at_window survival 'status.worldVersion == "1.21.11"' 'conditions.PluginsHealthy.status == "True"'
      never_prints 'Downloading mojang' k logs survival-0 -c papermc
      eventually prints 'Test passed' console survival 'minecraft:execute if block 1 200 0 diamond_block'
      eventually prints '"Paper 1.21.11"' third_party_ping survival
      third_party_join survival Alex
