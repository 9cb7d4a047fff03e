# A new pod keeps the locked jar. If the volume has lost it, the server takes what the link serves now.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Maps 1.2 'source: url, latest: true'
      fault not-found "service: files, project: $(project Maps), file: Maps-1.1.jar"
      k delete pod survival-0
      eventually runs survival Maps 1.1
      running survival

      in_pod survival 'rm -rf plugins/*.jar .minecraft-operator/store'
      k delete pod survival-0
      running survival 'plugins.Maps.installedVersion == "1.2"'
      runs survival Maps 1.2
