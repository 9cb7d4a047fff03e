# It moves again after an update has been found and before that is staged.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      edit server/survival 'suspend: true'
      await server/survival 'status.phase == "Suspended"'
      release Maps 1.3 'source: url, latest: true'
      check_now survival
      await server/survival 'plugins.Maps.resolvedVersion == "1.3"'
      release Maps 1.4 'source: url, latest: true'
      fault not-found "service: files, project: $(project Maps), file: Maps-1.3.jar"
      edit server/survival 'suspend: false'
      pending survival 'plugins.Maps.resolvedVersion == "1.4"'
      runs survival Maps 1.2
