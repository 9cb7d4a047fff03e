# A release that fails its trial never reaches the server. The other updates of that window do.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Claims 1.1
      release Shop 1.1 'behaviour: {failsToEnable: true}'
      release Ledger 1.1 'behaviour: {needsFile: database.yml}'
      check_now survival
      await server/survival 'status.trial.phase == "Running"'
      before=$(revision survival)
      open_window survival
      await server/survival 'status.trial.setAside.map(r, r.name + " " + r.version) == ["Shop 1.1"]' \
        'status.notes.exists(n, n.plugin == "shop" && n.message.contains("Shop could not reach its database"))'
      updated survival "$before"
      runs survival Claims 1.1
      runs survival Ledger 1.1
      runs survival Shop 1.0
      never_prints 'Shop v1\.1' all_logs survival
      same "$(starts survival)" 2
      intact survival 1
      prints '^TrialFailed$' events survival
      prints 'Set aside +Shop 1\.1' kubectl mc status survival --namespace "$NAMESPACE"
      eventually never_prints trial- k get pods,secrets -o name
