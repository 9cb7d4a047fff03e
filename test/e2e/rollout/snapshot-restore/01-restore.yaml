# The snapshot becomes a second server with the old world, version and plugin, which stays there.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/cli.sh
      snapshot=$(field server/survival .status.snapshot.latest.name)
      refused 'overwrites nothing' mc restore "$snapshot" survival
      mc restore "$snapshot" before
      running before 'status.currentPaperVersion.startsWith("1.21.4-")' 'plugins.Homes.resolvedVersion == "1.1"' \
        'conditions.Updating.reason == "OnRequestOnly"'
      prints '"Paper 1.21.4"' scenario ping before
      runs before Homes 1.0
      intact before 1
      absent before 2
      k delete papermcserver before
