# Ledger needs a file that only the real server has, so it fails every trial.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Claims 1.0
      release Shop 1.0
      release Ledger 1.0 'behaviour: {needsFile: database.yml}'
      new_plugin Claims
      new_plugin Shop
      new_plugin Ledger
      k create secret generic ledger --from-literal 'database=host: db'
      new_server survival 'trial: {enabled: true}, files: [{path: plugins/Ledger/database.yml, secretKeyRef: {name: ledger, key: database}}]'
      running survival 'conditions.PluginsHealthy.status == "True"'
      place survival 1
