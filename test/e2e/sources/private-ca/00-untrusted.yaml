# A file host with a certificate of its own making is not trusted, and the server says which setting would change that.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release House 1.0 "source: url, project: house-$RUN.jar"
      release Packets 5.0 "source: github, project: example/$(project Packets)"
      new_plugin House "source: {type: url, project: null, url: 'https://${REPOSITORIES#http://}/files/house-$RUN.jar'}"
      new_server survival
      await server/survival 'status.notes.exists(n, n.reason == "Unavailable" && n.message.contains("MC_CA_BUNDLE"))'
