# A second stop within minutes is no crash, so the edit goes on waiting.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      console survival stop || true
      await server/survival 'conditions.WorkloadReady.message.contains("from its console")'
      await server/survival 'status.checkedRun.endsWith("/2")'
      pending survival
      same "$(pod_uid survival)" "$(field configmap/before .data.pod)"
      prints '^motd=old$' console survival 'standin:property motd'
