# A new operator waits while a server is down for an update, also when the old one crashes.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../lib.sh
      place survival 1
      before=$(pod_uid survival)
      edit server/survival "podTemplate: {spec: {initContainers: [{name: hold, image: '$BUSYBOX_IMAGE',
        command: [sh, -c, 'until [ -e /dev/shm/go ]; do sleep 1; done'],
        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}"
      update_now survival
      upgradeable "$CURRENT" False
      await pod/survival-0 "metadata.uid != '$before'" 'status.initContainerStatuses.exists(c, c.name == "hold" && has(c.state.running))'

      publish "$(later 1)" stable
      next=clusterserviceversion/minecraft-operator.v$(later 1)
      await_olm "$next" 'status.reason == "OperatorConditionNotUpgradeable"' 'status.message.contains("/survival")'
      crash_operator
      (NAMESPACE=$OPERATOR_NAMESPACE && holds 10s "$next" 'status.phase == "Pending"')
