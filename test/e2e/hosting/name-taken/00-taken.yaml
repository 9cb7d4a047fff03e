# Somebody else's namespace is never touched, even if it looks like an instance's.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      taken=mc-taken-$RUN
      kubectl create namespace "$taken"
      trap 'kubectl delete namespace "$taken" --wait=false' EXIT
      kubectl label namespace "$taken" app.kubernetes.io/managed-by=minecraft-operator "mc.k8s.lex.la/instance=taken-$RUN" mc.k8s.lex.la/instance-uid=another
      before=$(field "namespace/$taken" .metadata.resourceVersion)

      new_template
      refused "$taken exists and was not made for this instance" kubectl mc instance create "taken-$RUN" --template "$TEMPLATE" --timeout 60s
      await "serverinstance/taken-$RUN" 'status.phase == "Failed"' 'conditions.NamespaceReady.reason == "NamespaceTaken"'
      kubectl mc instance delete "taken-$RUN" --timeout 60s

      same "$(field "namespace/$taken" .metadata.resourceVersion)" "$before"
      never_prints . kubectl --namespace "$taken" get resourcequotas,limitranges,rolebindings,papermcservers -o name
