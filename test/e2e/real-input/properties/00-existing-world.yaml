# Difficulty, and a key that has become a game rule, reach every dimension of a world that exists. A mistyped key gets
# a note.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      new_server survival 'paperVersion: "1.21.11"'
      running survival
      edit server/survival 'properties: {difficulty: hard, pvp: false, spawn-monsters: false, max-player: 5}'
      pending survival 'status.notes.exists(n, n.reason == "Ineffective" && n.message.contains("max-players"))'
      at_window survival
      for dimension in overworld the_nether the_end; do
        prints 'is Hard' console survival "execute in minecraft:$dimension run difficulty"
        prints 'set to: false' console survival "execute in minecraft:$dimension run gamerule pvp"
        prints 'set to: false' console survival "execute in minecraft:$dimension run gamerule spawn_monsters"
      done
