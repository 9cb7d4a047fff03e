# A server that the operator did not make, with a jar of its own for a plugin that is about to be managed.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release Homes 0.9 "source: url, project: homes-$RUN.jar"
      release Handmade 1.0 "source: url, project: handmade-$RUN.jar"
      k create configmap downloads --from-literal=HOMES="$REPOSITORIES/files/homes-$RUN.jar" \
        --from-literal=HANDMADE="$REPOSITORIES/files/handmade-$RUN.jar" \
        --from-literal=BUILDS="$REPOSITORIES/paper/v3/projects/paper/versions/1.21.1/builds"
      k apply -f old-server.yaml
      await pod/old-0 'conditions.Ready.status == "True"'
      export RCON_PASSWORD=old
      place old 1
      in_pod old 'cp plugins/my-homes.jar plugins/update/self-update.jar'
