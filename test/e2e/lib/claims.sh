# shellcheck shell=sh
# Works on volumes as an administrator does: from a pod of one's own.

# new_claim NAME
new_claim() {
  k apply -f - <<YAML
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: $1}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
YAML
}

# on_claims SCRIPT CLAIM... runs a script in a pod that has each claim at /CLAIM, and prints its output.
on_claims() { in_admin_pod "image: $BUSYBOX_IMAGE" "$@"; }

# in_admin_pod FIELDS SCRIPT CLAIM... is on_claims with these fields of the container.
in_admin_pod() (
  fields=$1 && shift
  script=$(printf '%s' "$1" | base64 | tr -d '\n') && shift
  volumes='' mounts=''
  for claim; do
    volumes="$volumes{name: $claim, persistentVolumeClaim: {claimName: $claim}},"
    mounts="$mounts{name: $claim, mountPath: /$claim},"
  done
  k apply -f - >&2 <<YAML
apiVersion: v1
kind: Pod
metadata: {name: admin}
spec:
  restartPolicy: Never
  securityContext: {runAsNonRoot: true, runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
  volumes: [$volumes {name: tmp, emptyDir: {}}]
  containers:
    - {
        name: shell, $fields,
        command: [sh, -c, "echo $script | base64 -d | sh -e"],
        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}},
        volumeMounts: [$mounts {name: tmp, mountPath: /tmp}]
      }
YAML
  await pod/admin 'status.phase in ["Succeeded", "Failed"]' >&2
  k logs admin
  same "$(field pod/admin .status.phase)" Succeeded
  k delete pod admin >&2
)

# old_folder MINECRAFT leaves the folder of a stopped server, with a block at 1 and nothing of the operator's, on the claim old-data.
old_folder() {
  new_server old "paperVersion: '$1'"
  running old
  place old 1
  in_pod old 'rm -r .minecraft-operator/*.json'
  k delete papermcserver old
  k wait --for=delete --timeout 120s pod/old-0
}

# unpack TARGET prints a script for on_claims that copies that folder there.
unpack() { printf 'mkdir -p %s; cp -r /old-data/* %s' "$1" "$1"; }
