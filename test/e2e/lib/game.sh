# shellcheck shell=sh
# Looks into a running server, and plays on it.

# console SERVER COMMAND...
console() { scenario console "$@"; }

# in_pod SERVER SCRIPT runs a script in the server's folder.
in_pod() { k exec "$1-0" -c papermc -- sh -ec "cd /data; $2"; }

# jars SERVER prints the hash of every jar that the server loads.
jars() { in_pod "$1" 'sha256sum .minecraft-operator/paper.jar plugins/*.jar'; }

# game_log SERVER prints the log of this start, and all_logs those of every start.
game_log() { in_pod "$1" 'cat logs/latest.log'; }
all_logs() { in_pod "$1" 'find logs -name "*.gz" | sort | xargs -r zcat; cat logs/latest.log'; }

# starts SERVER prints how often Paper has been started on the server's volume.
starts() { in_pod "$1" 'ls logs | wc -l'; }

# runs SERVER PLUGIN VERSION: the game itself says that it has that release, and did not disable it.
runs() {
  prints "^$2 version $3\$" console "$1" "bukkit:version $2"
  never_prints "Disabling $2 " game_log "$1"
}

# place SERVER X... sets a block at each X. They stay in memory until something saves the world.
place() (
  server=$1 && shift
  count=$#
  for x; do set -- "$@" "setblock $x 64 0 diamond_block" && shift; done
  same "$(console "$server" minecraft:save-off "$@" | grep -c '^Changed the block')" "$count"
)

# intact SERVER X... requires the blocks that place has set.
intact() (
  server=$1 && shift
  count=$#
  for x; do set -- "$@" "execute if block $x 64 0 diamond_block" && shift; done
  same "$(console "$server" "$@" | grep -c '^Test passed') blocks" "$count blocks"
)

# absent SERVER X... requires that no block has been set there.
absent() (
  server=$1 && shift
  for x; do prints '^Test failed' console "$server" "execute if block $x 64 0 diamond_block"; done
)

# join SERVER PLAYER, leave SERVER PLAYER
join() { prints joined console "$1" "standin:join $2"; }
leave() { prints left console "$1" "standin:leave $2"; }

# screen SERVER PLAYER prints all that the player has been told.
screen() { in_pod "$1" "cat screens/$2.txt"; }

# self_update SERVER PLUGIN VERSION has a running plugin download a release of itself, which no repository lists, into
# the update folder.
self_update() (
  file=$(project "$2")-$3.jar
  release "$2" "$3" "source: url, project: $file"
  prints '^Downloaded ' console "$1" "$(lower "$2"):update $REPOSITORIES/files/$file"
)
