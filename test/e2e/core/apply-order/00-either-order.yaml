# A server that is applied before its Plugin, in the same command, must not start on a Minecraft that the Plugin
# rules out.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Claims 1.0 'minecraft: ["1.21.4", "1.21.8"]'
      for_server() { plugin_manifest "$1" "source: {project: $(project Claims)}, instanceSelector: {matchLabels: {server: $1}}"; }
      {
        server_manifest before 'paperVersion: latest'
        for_server before
        for_server after
        server_manifest after 'paperVersion: latest'
      } | k apply -f -

      for server in before after; do
        running $server 'status.currentPaperVersion == "1.21.8-build-60"' '!has(status.availableUpdate)'
        runs $server Claims 1.0
        same "$(starts $server)" 1
      done
      same "$(jars before)" "$(jars after)"
