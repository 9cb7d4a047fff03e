# A project that has gone keeps its jar, while a new file at the private URL and a new GitHub release are installed.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      fault not-found "service: hangar, project: $(project Maps)"
      release Paid 4.3 "source: url, project: paid-$RUN.jar, token: Bearer licence-$RUN"
      release Packets 5.1 "source: github, project: example/$(project Packets)"
      check_now survival
      await plugin/maps 'status.repositoryStatus == "orphaned"'
      pending survival 'plugins.Paid.resolvedVersion == "4.3"' 'plugins.Packets.resolvedVersion == "5.1"'
      at_window survival 'size(plugins) == 6'
      runs survival Paid 4.3
      runs survival Packets 5.1
      runs survival Maps 3.0
