# Uninstalling leaves the server running.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../lib.sh
      run=$(pod_run survival)
      uninstall
      holds 5s pod/survival-0 '!has(metadata.deletionTimestamp)' 'conditions.Ready.status == "True"'
      same "$(pod_run survival)" "$run"
      prints '"Paper 1.21.4"' scenario ping survival
