#!/usr/bin/env bash
# Restarts one server by deleting its pod and by updating all its plugins.
source "$(dirname "$0")/lib.sh"

PLUGINS=30

# publish VERSION: 11 jars of 7 MiB and 19 of 6 MiB make 200 MB.
publish() {
  local i
  for i in $(seq $PLUGINS); do
    echo "- {name: Plugin$i, project: $(project "Plugin$i"), version: '$1', paddingMiB: $((i <= 11 ? 7 : 6))}"
  done | control releases
}

# all FIELD VERSION prints an expression about every plugin of a server.
all() { echo "size(status.plugins) == $PLUGINS && status.plugins.all(p, p.$1 == '$2')"; }

bytes_served() { echo '{}' | control bytes; }

# The node runs one sidecar, and sees the processes of its pods.
sidecar_kib() {
  local process
  process=$(test/cluster/cluster exec sh -c 'grep -lzx serve /proc/[0-9]*/cmdline 2>/dev/null; true' |
    while read -r file; do
      [[ $(test/cluster/cluster exec cat "${file%/*}/comm" 2>/dev/null) != agent ]] || echo "${file%/*}"
    done)
  test/cluster/cluster exec awk '$1 == "VmRSS:" {print $2}' "$process/status"
}

publish 1.0
for i in $(seq $PLUGINS); do plugin_manifest "Plugin$i"; done | k apply -f - >/dev/null
new_server survival
running survival "$(all installedVersion 1.0)"

for round in $(seq $ROUNDS); do
  before=$(revision survival) served=$(bytes_served)
  publish "1.$round"
  check_now survival
  pending survival "$(all resolvedVersion "1.$round")"
  (($(bytes_served) - served >= 200000000)) || fail "the update is smaller than 200 MB"
  sleep 5
  agent=$(sidecar_kib)
  update=$(outage update_now survival)
  updated survival "$before" "$(all installedVersion "1.$round")"

  deletion=$(outage k delete pod survival-0 --wait=false)
  k wait --for condition=Ready --timeout 120s pod/survival-0
  running survival
  echo "{\"deletion\": $deletion, \"update\": $update, \"agentKiB\": $agent}" >&3
done
kubectl delete namespace "$NAMESPACE" --wait=false
