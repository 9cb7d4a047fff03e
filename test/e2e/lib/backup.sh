# shellcheck shell=sh
# Backs servers up and restores them. Load it after scenario.sh.

. "$ROOT/test/e2e/lib/claims.sh"
. "$ROOT/test/e2e/lib/cli.sh"

S3=s3:http://s3.storage.svc
# The namespace's name, unlike RUN, is the same once it has been deleted and made again.
S3_URL=$S3/worlds/$NAMESPACE
IN_S3="repository: {url: '$S3_URL', secretName: restic}"

# The backup pod has nothing left to do.
SETTLED='!has(status.backup.job) && !has(status.backup.pruneDue) && !has(status.backup.restore)'

# s3_secret [PASSWORD] [SECRET_KEY] writes the Secret restic. Its password ends as a file's would.
s3_secret() {
  k apply -f - <<YAML
apiVersion: v1
kind: Secret
metadata: {name: restic}
stringData: {RESTIC_PASSWORD: "${1:-correct horse}\n", AWS_ACCESS_KEY_ID: tenant, AWS_SECRET_ACCESS_KEY: ${2:-tenant-secret}}
YAML
}

# with_restic SCRIPT CLAIM... is on_claims with plain restic, which is set up for S3_URL.
with_restic() (
  script=$1 && shift
  image=$(sed -n '/name: RELATED_IMAGE_RESTIC/{n;s/.*value: //p}' "$ROOT/config/manager/manager.yaml")
  in_admin_pod "image: '$image', envFrom: [{secretRef: {name: restic}}]" \
    "export RESTIC_REPOSITORY=$S3_URL RESTIC_CACHE_DIR=/tmp/cache RESTIC_PASSWORD='correct horse'; $script" "$@"
)

# backed_up SERVER [CEL...] waits until the server has a good backup, and its backup pod is done.
backed_up() (
  server=$1 && shift
  await "server/$server" 'conditions.BackupReady.reason == "BackedUp"' "$SETTLED" "$@"
)

latest_backup() { field "server/$1" .status.backup.latest.name; }

# completed SERVER prints the names of its good backups.
completed() {
  k get serverbackups -o 'jsonpath={range .items[?(@.status.phase=="Completed")]}{.spec.serverName} {.metadata.name}{"\n"}{end}' | sed -n "s/^$1 //p"
}

# new_backup NAME SERVER, new_restore NAME SERVER SPEC
new_backup() { apply_kind ServerBackup "$1" "serverName: $2"; }
new_restore() { apply_kind ServerRestore "$1" "serverName: $2, $3"; }
apply_kind() { printf 'apiVersion: mc.k8s.lex.la/v1alpha1\nkind: %s\nmetadata: {name: %s}\nspec: {%s}\n' "$@" | k apply -f -; }

# saving SERVER enabled|disabled requires what the game last logged of its saving.
saving() (
  same "$(in_pod "$1" 'sed -n "s/.*Automatic saving is now \([a-z]*\).*/\1/p" logs/latest.log | tail -n 1')" "$2"
)
