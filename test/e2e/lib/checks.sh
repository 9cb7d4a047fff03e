# shellcheck shell=sh
# Assertions. `scenario` without arguments describes await and holds.

k() { kubectl --namespace "$NAMESPACE" "$@"; }
await() { scenario await "$@"; }
holds() { scenario holds "$@"; }

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# same ACTUAL EXPECTED: an empty value never passes, since that is what a failed command gives.
same() { if [ -z "$1" ] || [ "$1" != "$2" ]; then fail "expected:" "$2" "got:" "$1"; fi; }

# differs ONE OTHER
differs() { if [ -z "$1" ] || [ -z "$2" ] || [ "$1" = "$2" ]; then fail "expected two different values, got:" "$1" "$2"; fi; }

# prints PATTERN COMMAND...: the command succeeds, and a line of its output matches the extended regular expression.
prints() (
  pattern=$1 && shift
  output=$("$@") || fail "failed: $*" "$output"
  printf '%s\n' "$output" | grep -qE -- "$pattern" || fail "no line matches '$pattern' in the output of: $*" "$output"
)

# never_prints PATTERN COMMAND...
never_prints() (
  pattern=$1 && shift
  output=$("$@") || fail "failed: $*" "$output"
  if printf '%s\n' "$output" | grep -E -- "$pattern"; then fail "unwanted '$pattern' in the output of: $*"; fi
)

# refused PATTERN COMMAND...: the command fails, and says why.
refused() (
  pattern=$1 && shift
  if output=$("$@" 2>&1); then fail "should have been refused: $*" "$output"; fi
  printf '%s\n' "$output" | grep -qE -- "$pattern" || fail "the refusal does not mention '$pattern':" "$output"
)

# eventually COMMAND...: for what cannot be watched.
eventually() (
  for _ in $(seq 60); do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 1
  done
  "$@"
)

# field KIND/NAME JSONPATH
field() { k get "$(resource "$1")" -o "jsonpath={$2}"; }

# resource KIND/NAME: lets `server` stand for papermcserver.
resource() { printf '%s\n' "$1" | sed 's|^server/|papermcserver/|'; }

# events NAME prints the reason of each event about an object.
events() { k get events --field-selector "involvedObject.name=$1" -o 'jsonpath={range .items[*]}{.reason}{"\n"}{end}'; }
