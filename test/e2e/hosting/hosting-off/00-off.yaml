# As it is installed, the operator has no right over namespaces, role bindings or worlds, and an instance says why it waits.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      . ../../lib/operator.sh
      trap ../grant-role EXIT
      kubectl delete clusterrolebinding minecraft-operator-hosting
      operator set env "deployment/$OPERATOR_DEPLOYMENT" MC_HOSTING-
      operator rollout status "deployment/$OPERATOR_DEPLOYMENT" --timeout 120s

      rights=$(kubectl auth can-i --list --as "system:serviceaccount:$OPERATOR_NAMESPACE:$OPERATOR_DEPLOYMENT")
      prints '^papermcservers' echo "$rights"
      never_prints '^(namespaces|rolebindings|clusterrole|persistentvolumeclaims .*delete|\*)' echo "$rights"

      new_template
      new_instance "desk-$RUN"
      await "serverinstance/desk-$RUN" 'conditions.Ready.reason == "HostingDisabled"' 'conditions.Ready.message.contains("MC_HOSTING")'
      refused NotFound kubectl get namespace "mc-desk-$RUN"
      kubectl delete serverinstance "desk-$RUN" --timeout 20s
