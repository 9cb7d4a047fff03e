# shellcheck shell=sh
# Plays with npm's minecraft-protocol. Its connections start in the pod `player` and go through the server's Service.

. "$ROOT/test/e2e/lib/client.sh"

# game_client SERVER ARGUMENT...
game_client() (
  server=$1 && shift
  [ "$(k get pod player --ignore-not-found -o 'jsonpath={.status.phase}')" = Running ] || busybox_pod player >&2
  port=$(field "service/$server" '.spec.ports[0].port') || exit
  NODE_PATH=$ROOT/bin/tools/game-client/node_modules "$ROOT/bin/tools/node/bin/node" --no-deprecation \
    "$ROOT/test/cmd/game-client/main.js" "$@" \
    kubectl --namespace "$NAMESPACE" exec -i player -- nc "$server.$NAMESPACE.svc" "$port"
)

# third_party_ping SERVER prints what the server list would show, as JSON.
third_party_ping() { game_client "$1" ping; }

# third_party_join SERVER PLAYER enters the world and leaves again, or fails with the server's reason. The server needs
# `online-mode: false`. All players share one address, so two joins within the connection throttle get one refusal.
third_party_join() { game_client "$1" join "$2"; }
