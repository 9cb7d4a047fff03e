# The backup becomes a second server.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      mc restore written copy
      running copy
      runs copy Homes 1.0
      numbers() { in_pod "$1" 'cat world/region/*.mca' | awk -F '[,=]' '/diamond_block/ {print $3 * 4 + $1 / 512}' | sort -n; }
      last=$(numbers copy | tail -n 1)
      [ "$last" -ge 40 ] || fail "blocks from before the backup are missing: the last is $last"
      same "$(numbers copy)" "$(seq "$last")"
      [ "$(numbers survival | tail -n 1)" -gt "$last" ] || fail "nothing was written after the moment of the backup"
      prints '^Test passed' console copy "execute if block $((last % 4 * 512)) 64 $((last / 4)) diamond_block"
      same "$(in_pod copy 'sha256sum world/region/*.padding')" "$(in_pod survival 'sha256sum world/region/*.padding')"
