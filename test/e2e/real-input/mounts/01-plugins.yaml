# A volume of its own at plugins/ is installed into. A jar that is put there by hand meets a dependency.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Homes 1.0
      new_plugin Homes
      edit server/survival 'podTemplate: {spec: {
        containers: [{name: papermc, resources: {limits: {memory: 256Mi}}, volumeMounts: [{name: second, mountPath: /data/plugins}]}]}}'
      running survival
      runs survival Homes 1.0

      release Paid 1.0 "source: url, project: paid-$RUN.jar"
      release Homes 2.0 'depend: [Paid]'
      check_now survival
      await server/survival 'status.notes.exists(n, n.reason == "MissingDependency")'
      in_pod survival "wget -qO plugins/bought.jar $REPOSITORIES/files/paid-$RUN.jar"
      pending survival 'plugins.Homes.resolvedVersion == "2.0"' 'status.unmanagedJars == ["bought.jar"]'
      at_window survival
      runs survival Homes 2.0
      runs survival Paid 1.0
