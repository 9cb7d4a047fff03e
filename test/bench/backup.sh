#!/usr/bin/env bash
# Backs up a world of 1 GiB with the operator and with plain restic, and updates it with and without a backup first.
source "$(dirname "$0")/lib.sh"
source test/e2e/lib/backup.sh

# build SEED FILES writes region files of 8 MiB, where the stand-in for Paper does not read them.
build() { bin/regions -seed "$1" -files "$2" | k exec -i survival-0 -c papermc -- sh -c 'mkdir -p /data/world/entities && tar -x -C /data/world/entities && sync'; }

# plain COMMAND prints the seconds that restic takes, on a repository of its own.
plain() {
  with_restic "from=\$(cut -d' ' -f1 /proc/uptime)
    restic --repo /plain/restic --quiet $1 >&2
    awk -v from=\$from '{print \$1 - from}' /proc/uptime" survival-data plain | tail -n 1
}

ours() {
  local from=$EPOCHREALTIME
  mc backup survival >&2
  awk "BEGIN {print $EPOCHREALTIME - $from}"
}

# update POLICY SEED follows some play with an update, and prints its outage.
update() {
  local before
  before=$(revision survival)
  build "$2" 4
  edit server/survival "backup: {beforeUpdate: $1}, jvm: {args: [-Dround=$2]}" >&2
  pending survival 'status.observedGeneration == metadata.generation' >&2
  outage update_now survival
  updated survival "$before" >&2
  backed_up survival >&2
}

s3_secret
new_claim plain
new_server survival 'backup: {keep: {last: 100}}, storage: {size: 10Gi}'
backed_up survival
plain init

for round in $(seq $ROUNDS); do
  build "$round" 128
  plain=$(plain 'backup /survival-data')
  ours=$(ours)
  backed_up survival
  without=$(update never "10$round")
  with=$(update always "20$round")
  echo "{\"plain\": $plain, \"ours\": $ours, \"without\": $without, \"with\": $with}" >&3
done
kubectl delete namespace "$NAMESPACE" --wait=false
