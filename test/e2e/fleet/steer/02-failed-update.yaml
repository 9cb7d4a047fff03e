# An update that fails ends the command with status 1, and names the plugin.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/cli.sh
      release Homes 1.1 'minecraft: ["1.21.4", "1.21.8"], behaviour: {failsToEnable: true}'
      exits 1 'the update of survival failed: Homes 1.1 ' mc update survival --yes
      shows "$(mc status survival)" 'Needs attention: UpdateFailed' 'Homes +1.1 +disabled'
