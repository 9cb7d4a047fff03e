# Mistakes in the spec of a running server, or in a Plugin beside it, are reported and leave the game alone.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      run=$(pod_run survival)
      stalls() {
        edit server/survival "$1"
        await server/survival 'status.observedGeneration == metadata.generation' "conditions.Stalled.message.contains('$2')"
      }
      stalls 'updateSchedule: {checkCron: "every night"}' checkCron
      stalls 'updateSchedule: {checkCron: "0 3 30 2 *"}' checkCron
      stalls 'updateSchedule: {checkCron: null, timeZone: Mars/Olympus}' timeZone
      stalls 'updateSchedule: {timeZone: null}, files: [{path: ../escape, configMapKeyRef: {name: a, key: a}}]' files
      stalls 'files: [{path: ops.json, configMapKeyRef: {name: absent, key: ops}}]' absent
      edit server/survival 'files: null'
      running survival '!("Stalled" in conditions)'

      new_plugin Typo 'instanceSelector: {matchExpressions: [{key: server, operator: Near}]}'
      await plugin/typo 'conditions.Ready.status == "False"' 'conditions.Ready.message.contains("instanceSelector")'
      running survival '!has(status.availableUpdate)'
      await plugin/homes 'conditions.Ready.status == "True"'
      same "$(pod_run survival)" "$run"
