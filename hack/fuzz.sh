#!/usr/bin/env bash
# Runs each fuzz target whose name matches $2 for the time $1, since go test fuzzes only one at a time.
set -euo pipefail
cd "$(dirname "$0")/.."

failed=0
while IFS=: read -r file declaration; do
	target=${declaration#func }
	[[ $target =~ ${2:-} ]] || continue
	echo "== $target in $(dirname "$file")"
	# Minimizing an input would otherwise take up to a minute of the time.
	go test -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 1s "./$(dirname "$file")" </dev/null || failed=1
done < <(grep -rEo --include='*_test.go' '^func Fuzz\w+' internal | sort)
exit "$failed"
