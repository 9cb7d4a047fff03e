# With nobody asking, checkCron finds a new Paper build, and a window in another time zone applies it. The server has
# no RCON, so SIGTERM does the saving. This scenario owns the builds of 1.21.7.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      opened=$(date -u -d '+5 hours +25 minutes' '+%-M %-H')
      new_server survival "paperVersion: '1.21.7', rcon: {enabled: false},
        updateSchedule: {timeZone: Asia/Kolkata, maintenanceWindow: {cron: '$opened * * *', duration: 20m}}"
      running survival 'conditions.PluginsHealthy.status == "Unknown"'
      before=$(revision survival)
      build=$(new_build 1.21.7)
      new_build 1.21.7 'channel: beta'
      edit server/survival 'updateSchedule: {checkCron: "* * * * *"}'
      updated survival "$before" "status.currentPaperVersion == '1.21.7-build-$build'"
      prints "Loading Paper 1.21.7-$build-" game_log survival
      prints 'Saving worlds' all_logs survival
      never_prints 'RCON running' all_logs survival
