# Files to merge that would expand to gigabytes are refused by name. The manager, under its shipped memory limit,
# is not restarted, and a server applied along with them starts.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/operator.sh
      manager() { operator get pod "$(leader)" -o "jsonpath=$1"; }
      run='{.status.containerStatuses[0].containerID}'
      before=$(manager "$run")
      same "$(manager '{.spec.containers[0].resources.limits.memory}')" 512Mi

      awk 'BEGIN {printf "text: &a "; while (i++ < 88000) printf "x"; printf "\nlist: ["; while (j++ < 3000) printf "*a, "; print "]"}' |
        k create configmap aliases --from-file=text=/dev/stdin
      seq 80000 | sed 's/.*/k&: 1/' | k create configmap keys --from-file=text=/dev/stdin
      merging() { echo "files: [{path: plugins/Homes/config.yml, mode: merge, configMapKeyRef: {name: $1, key: text}}]"; }
      {
        server_manifest aliases "$(merging aliases)"
        for n in $(seq 16); do server_manifest "keys-$n" "$(merging keys)"; done
        server_manifest survival
      } | k apply -f -

      for server in aliases $(seq -f keys-%g 16); do
        await "server/$server" 'conditions.Stalled.reason == "InvalidSpec"' \
          'conditions.Stalled.message.contains("spec.files[0]")' 'conditions.Stalled.message.contains("limit")'
      done
      running survival
      same "$(k get pods -o name)" pod/survival-0
      same "$(manager "$run")" "$before"
