# In offline mode it gets into the world after each upgrade, up to the newest Minecraft that it knows.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../../lib/scenario.sh
      for version in 1.20.4 1.21.1 1.21.4 1.21.8 1.21.11 26.1.2; do
        edit server/survival "paperVersion: '$version', properties: {online-mode: 'false'}"
        at_window survival "status.worldVersion == '$version'"
        eventually prints "\"Paper $version\"" third_party_ping survival
        prints "^Alex joined Paper $version " third_party_join survival Alex
        prints 'Alex\[.*\] logged in with entity id' game_log survival
      done
