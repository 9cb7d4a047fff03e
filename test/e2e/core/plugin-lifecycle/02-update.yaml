# A new release replaces the old jar, with no Paper update pending.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      place survival 2
      release Homes 1.1
      check_now survival
      pending survival 'plugins.Homes.resolvedVersion == "1.1"' 'plugins.Homes.installedVersion == "1.0"'
      runs survival Homes 1.0
      at_window survival 'plugins.Homes.installedVersion == "1.1"' 'status.currentPaperVersion == "1.21.4-build-232"'
      runs survival Homes 1.1
      same "$(in_pod survival 'ls plugins/*.jar | wc -l')" 2
      intact survival 1 2
