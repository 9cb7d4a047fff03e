# Applied again, with its old update-now annotation, it comes back as it was: the upgrade still waits for the window.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      server_manifest survival 'paperVersion: latest' |
        kubectl annotate --local -f - -o yaml "mc.k8s.lex.la/update-now=$(field configmap/before .data.request)" | k apply -f -
      running survival 'status.currentPaperVersion == "1.21.4-build-232"'
      pending survival 'status.availableUpdate.paperVersion == "1.21.8-build-60"'
      same "$(jars survival)" "$(field configmap/before .data.jars)"
      intact survival 1
      same "$(starts survival)" 2
