# An older server's folder is copied onto the claim of a new server on latest. It runs on its own version.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/claims.sh
      new_server survival 'paperVersion: latest, suspend: true'
      old_folder 1.21.8
      await server/survival 'status.phase == "Suspended"' 'status.currentPaperVersion.startsWith("26.2")'
      await persistentvolumeclaim/survival-data 'metadata.annotations["argocd.argoproj.io/sync-options"] == "Prune=false,Delete=false"'
      on_claims "$(unpack /survival-data)" old-data survival-data

      edit server/survival 'suspend: false'
      running survival 'status.currentPaperVersion == "1.21.8-build-60"'
      pending survival 'status.availableUpdate.paperVersion.startsWith("26.2")'
      intact survival 1
      never_prints 'version 26' all_logs survival
      prints WorldFound events survival
