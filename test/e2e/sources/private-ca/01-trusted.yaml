# The operator gets the certificate and a GitHub token by reference, as from a Subscription. The certificate reaches the
# agent for its first install and for staging; the token stays with the operator.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/operator.sh
      new_plugin Packets "source: {type: github, project: example/$(project Packets)}"
      operator create secret generic private-ca --from-literal=MC_GITHUB_TOKEN="shared-$RUN" \
        --from-literal=MC_CA_BUNDLE="$(kubectl get --raw "${CONTROL%/control}/files/ca.pem")"
      operator set env "deployment/$OPERATOR_DEPLOYMENT" --from secret/private-ca
      operator rollout status "deployment/$OPERATOR_DEPLOYMENT" --timeout 120s
      running survival
      runs survival House 1.0
      runs survival Packets 5.0
      same "$(field pod/survival-0 '.status.initContainerStatuses[0].restartCount')" 0

      release House 1.1 "source: url, project: house-$RUN.jar"
      check_now survival
      pending survival 'plugins.House.resolvedVersion == "1.1"'

      secrets() { k get secrets -o go-template='{{range .items}}{{range .data}}{{base64decode .}}{{end}}{{end}}'; }
      prints 'BEGIN CERTIFICATE' secrets
      never_prints "shared-$RUN" secrets
      never_prints "shared-$RUN" k get papermcservers,plugins,pods,persistentvolumeclaims,events -o yaml
      never_prints "shared-$RUN" operator logs "deployment/$OPERATOR_DEPLOYMENT"
