# Velero's hooks flush the world. A snapshot on request leaves the server running, and outlives it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/cli.sh
      hook() (
        prefix=".metadata.annotations.$1\\.hook\\.backup\\.velero\\.io"
        # shellcheck disable=SC2046 # The command is a JSON list of plain words.
        k exec survival-0 -c "$(field pod/survival-0 "$prefix/container")" -- $(field pod/survival-0 "$prefix/command" | tr -d '[]",')
      )
      console survival minecraft:save-on
      never_prints '^2,64,0' in_pod survival 'cat world/region/*.mca'
      hook pre
      prints '^2,64,0' in_pod survival 'cat world/region/*.mca'
      prints 'already turned off' console survival minecraft:save-off
      hook post
      prints 'already turned on' console survival minecraft:save-on

      run=$(pod_run survival)
      prints 'is ready' mc snapshot survival
      await server/survival '!has(status.snapshot.savingOff)'
      prints 'already turned on' console survival minecraft:save-on
      same "$(pod_run survival)" "$run"

      snapshot=$(field server/survival .status.snapshot.latest.name)
      k delete papermcserver survival --cascade=foreground
      same "$(k get volumesnapshots -o name | wc -l)" 2
      refused 'claim survival-data exists' mc restore "$snapshot" survival
      prints 'paperVersion: 1.21.11-build' mc restore "$snapshot" again --dry-run
