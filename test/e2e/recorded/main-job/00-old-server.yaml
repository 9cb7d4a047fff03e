# A server on Minecraft 1.21.4 that the operator did not make, with blocks that are not saved yet and an old ViaVersion.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      release ViaVersion 5.0.0 "source: url, project: via-$RUN.jar"
      release Handmade 1.0 "source: url, project: handmade-$RUN.jar"
      k create configmap downloads --from-literal=BUILDS="$REPOSITORIES/paper/v3/projects/paper/versions/1.21.4/builds" \
        --from-literal=HOMES="$REPOSITORIES/files/via-$RUN.jar" --from-literal=HANDMADE="$REPOSITORIES/files/handmade-$RUN.jar"
      k apply -f ../../faults/imported-world/old-server.yaml
      await pod/old-0 'conditions.Ready.status == "True"'
      export RCON_PASSWORD=old
      runs old ViaVersion 5.0.0
      place old 1 2
      k delete pod old-0
