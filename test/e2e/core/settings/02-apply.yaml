# In the window they all take effect, each file by its mode.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 1
      at_window survival
      intact survival 1
      prints '^motd=Grüße\\: a\\\\b$' in_pod survival 'cat server.properties'
      prints 'max of 7 players' console survival minecraft:list
      prints ' -Xmx96m ' in_pod survival 'tr "\0" " " </proc/1/cmdline'
      same "$(in_pod survival 'cat plugins/Maps/config.yml ops.json')" 'zoom: 2["Alex"]'
      same "$(in_pod survival 'grep -cE "(allow-end|warn-on-overload): false" bukkit.yml')" 2
      await service/survival 'spec.ports.map(p, p.port) == [25000, 24454]'
      eventually prints '^Maps$' in_pod survival "timeout 3 wget -qO- http://survival-internal.$NAMESPACE.svc:8123/"
