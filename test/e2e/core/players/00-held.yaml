# In an open window, auto-update and paused each hold an update, and waitForEmpty waits for the last player.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      new_server survival 'gracefulShutdown: {warning: 10s}, updateSchedule: {maintenanceWindow: {waitForEmpty: true}}'
      running survival
      before=$(revision survival)
      stays() { holds 3s server/survival "status.revisions.current == '$before'" "$AT_REST"; }

      k annotate papermcserver/survival mc.k8s.lex.la/auto-update=false
      edit server/survival 'properties: {motd: second}'
      open_window survival
      await server/survival 'status.update.step == "Waiting"'
      stays

      edit server/survival 'paused: true'
      k annotate papermcserver/survival mc.k8s.lex.la/auto-update-
      stays

      join survival Alex
      edit server/survival 'paused: false'
      await server/survival 'conditions.Updating.message.contains("player")'
      stays
      leave survival Alex
      updated survival "$before"
      close_window survival
