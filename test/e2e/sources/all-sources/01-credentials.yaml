# The credentials reach neither the game, its volume, a status nor a log.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      refused 401 in_pod survival "wget -O /dev/null $REPOSITORIES/files/paid-$RUN.jar"
      never_prints "licence-$RUN" in_pod survival 'cat /proc/1/environ; find . -type f -exec cat {} +'
      same "$(in_pod survival 'ls /etc/minecraft-operator')" hold
      never_prints "licence-$RUN" k get papermcservers,plugins,pods,events -o yaml
      never_prints "licence-$RUN" k logs survival-0 --all-containers
      never_prints "licence-$RUN" kubectl --namespace "$OPERATOR_NAMESPACE" logs "deployment/$OPERATOR_DEPLOYMENT"
