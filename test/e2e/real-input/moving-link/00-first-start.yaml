# A link moves between a new server's lock and its first start.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Maps 1.0 'source: url, latest: true'
      new_plugin Maps "source: {type: url, project: null, url: '$(latest_url Maps)'}"
      new_server survival 'suspend: true'
      await server/survival 'status.phase == "Suspended"' 'plugins.Maps.installedVersion == "1.0"'
      release Maps 1.1 'source: url, latest: true'
      fault not-found "service: files, project: $(project Maps), file: Maps-1.0.jar"
      edit server/survival 'suspend: false'
      running survival 'plugins.Maps.installedVersion == "1.1"'
      runs survival Maps 1.1
