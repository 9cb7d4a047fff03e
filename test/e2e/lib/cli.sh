# shellcheck shell=sh
# Runs `kubectl mc`. Load it after scenario.sh.

mc() { kubectl mc "$@" --namespace "$NAMESPACE"; }

# exits STATUS PATTERN COMMAND...: the command ends with that status, and says why.
exits() (
  wanted=$1 pattern=$2 && shift 2
  status=0
  output=$("$@" 2>&1) || status=$?
  [ "$status" = "$wanted" ] || fail "exit status $status instead of $wanted: $*" "$output"
  prints "$pattern" printf '%s\n' "$output"
)

# shows TEXT PATTERN...: each pattern matches a line of the text, which goes into the log too.
shows() (
  text=$1 && shift
  printf '%s\n' "$text"
  for pattern; do prints "$pattern" printf '%s\n' "$text"; done
)

# reach_repositories lets this step's commands ask the stand-ins, which are inside the cluster. It sets SCRATCH too.
reach_repositories() {
  SCRATCH=$(mktemp -d)
  kubectl port-forward --namespace standins service/repositories :80 >"$SCRATCH/forward" 2>&1 &
  # shellcheck disable=SC2064 # The process id is that of this moment.
  trap "kill $!; rm -r '$SCRATCH'" EXIT
  eventually grep -q '^Forwarding from 127' "$SCRATCH/forward"
  FORWARDED=http://$(sed -n 's/^Forwarding from \(127[0-9.:]*\).*/\1/p' "$SCRATCH/forward")
  for setting in $(grep '^MC_.*_URL=' "$ROOT/test/standin/operator.env" | sed "s|$REPOSITORIES|$FORWARDED|"); do
    export "${setting?}"
  done
}
