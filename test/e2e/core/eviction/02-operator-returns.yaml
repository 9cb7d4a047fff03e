# An operator that starts while the repositories are down answers from its cache, and removes nothing.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      run=$(pod_run survival)
      kubectl --namespace "$OPERATOR_NAMESPACE" scale deployment "$OPERATOR_DEPLOYMENT" --replicas 1
      check_now survival
      await plugin/homes 'status.repositoryStatus == "orphaned"' 'status.availableVersions.exists(v, v.version == "1.0")'
      running survival 'plugins.Homes.installedVersion == "1.0"' 'plugins.Homes.compatible'
      same "$(pod_run survival)" "$run"
