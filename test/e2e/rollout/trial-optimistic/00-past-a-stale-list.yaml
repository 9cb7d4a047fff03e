# Both plugins list only 1.21.4. Maps works beyond it; Claims really breaks after 1.21.8.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Maps 1.0
      release Claims 1.0 'behaviour: {failsOn: ["1.21.10", "1.21.11"]}'
      new_plugin Maps
      new_plugin Claims
      new_server survival 'paperVersion: "1.21.x", trial: {enabled: true}'
      running survival 'status.currentPaperVersion == "1.21.4-build-232"'
      place survival 1

      edit server/survival 'compatibilityPolicy: optimistic'
      await server/survival 'status.trial.setAside.exists(r, r.name == "Claims" && r.minecraft == "1.21.11")' \
        'status.notes.exists(n, n.reason == "HoldsUpgrade" && n.plugin == "claims" && n.message.contains("failed a trial"))'
