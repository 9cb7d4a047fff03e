# The webhooks answer, with OLM's certificate.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../lib.sh
      refused 'maintenanceWindow.cron.*never fires' new_server broken 'updateSchedule: {maintenanceWindow: {cron: "0 4 30 2 *"}}'
      refused 'opened by Minecraft 1.21.4' edit server/survival 'paperVersion: "1.21.1"'
      try_plugin() { plugin_manifest "$@" | k apply --dry-run=server -f - 2>&1; }
      prints 'Warning: .*matches no PaperMCServer' try_plugin Warps 'instanceSelector: {matchLabels: {server: nobody}}'
