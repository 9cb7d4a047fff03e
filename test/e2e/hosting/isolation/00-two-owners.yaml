# Two instances of one template. Each owner can watch their own server, and nothing else.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      release Homes 1.0
      new_template "networkIsolation: true, plugins: [{name: homes, spec: {source: {type: hangar, project: $(project Homes)}}}]"
      kubectl mc instance create "red-$RUN" --template "$TEMPLATE" --owner red --wait=false
      kubectl mc instance create "blue-$RUN" --template "$TEMPLATE" --owner blue --timeout 150s
      hosted "red-$RUN" "status.address == 'red-$RUN.mc-red-$RUN.svc:25565'"
      inside "red-$RUN" runs Homes 1.0
      prints "^blue-$RUN +$TEMPLATE +Running" kubectl mc instance list

      for pair in red:blue blue:red; do
        owner=${pair%:*} own=${pair%:*}-$RUN other=${pair#*:}-$RUN
        prints Running kubectl --as "$owner" --namespace "mc-$own" get papermcservers
        prints 'Done ' kubectl --as "$owner" --namespace "mc-$own" logs "$own-0"
        refused Forbidden kubectl --as "$owner" --namespace "mc-$other" get papermcservers
        refused Forbidden kubectl --as "$owner" --namespace "mc-$other" logs "$other-0"
        refused Forbidden kubectl --as "$owner" get serverinstance "$other"
      done

      as_red() { kubectl --as red --namespace "mc-red-$RUN" "$@"; }
      refused Forbidden as_red get secrets
      refused Forbidden as_red exec "red-$RUN-0" -- true
      refused Forbidden as_red delete resourcequota instance
      refused Forbidden as_red delete networkpolicy instance
      refused Forbidden as_red patch papermcserver "red-$RUN" --type merge --patch 'spec: {storage: {size: 9Gi}}'
