# shellcheck shell=sh
# Scrapes the operator as Prometheus does, with an account of this scenario's own.
. ../../lib/scenario.sh

forwarding=$(mktemp)
kubectl -n "$OPERATOR_NAMESPACE" port-forward service/minecraft-operator-metrics :https >"$forwarding" 2>&1 &
forwarder=$!
trap 'kill $forwarder; rm "$forwarding"' EXIT
eventually grep 127.0.0.1 "$forwarding"
token=$(k create token default)

# scrape prints this namespace's series, less their prefix and their namespace label.
scrape() (
  all=$(curl --silent --show-error --fail --insecure --noproxy '*' --header "Authorization: Bearer $token" \
    "https://$(grep -o -m1 '127.0.0.1:[0-9]*' "$forwarding")/metrics") || exit
  printf '%s\n' "$all" | sed -n "s/^minecraft_operator_\(.*\)namespace=\"$NAMESPACE\",/\1/p"
)

# reports SERIES...: each is a name with its labels, a space and a regular expression for the value.
reports() {
  for series; do eventually prints "^$(printf '%s' "$series" | sed 's/[{}]/\\&/g')\$" scrape; done
}
