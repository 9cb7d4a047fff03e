# The new server waits for the old pod, keeps the world's Minecraft version, moves duplicates aside and reports the
# other jars.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Homes 1.0 'minecraft: ["1.21.1", "1.21.8"]'
      new_plugin Homes
      new_server survival 'paperVersion: latest, storage: {existingClaim: old-data}'
      await server/survival 'conditions.Ready.message.contains("old-0")'
      refused NotFound k get pod survival-0

      k delete pod old-0
      running survival 'status.currentPaperVersion == "1.21.1-build-133"' 'status.unmanagedJars == ["Handmade.jar"]' \
        'status.availableUpdate.paperVersion == "1.21.8-build-60"'
      intact survival 1
      runs survival Homes 1.0
      runs survival Handmade 1.0
      same "$(in_pod survival 'find . -name "*my-homes.jar*" -o -name "*self-update.jar*" | grep -vc "^./plugins/"')" 2
      same "$(in_pod survival 'cat plugins/Homes/homes.yml')" 'home: 1 64 0'
      prints '^difficulty=hard$' in_pod survival 'cat server.properties'
