# Pinning the old release repairs the crashed server.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      broken=$(revision first)
      edit plugin/pets 'versionPolicy: pinned, pinnedVersion: "1.0"'
      updated first "$broken"
      runs first Pets 1.0
      intact first 1
      same "$(starts second)" 1
