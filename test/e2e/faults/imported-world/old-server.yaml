# A server that was set up by hand, under the names that the scenario's helpers expect of a server called "old".
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: old-data
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: Pod
metadata:
  name: old-0
spec:
  securityContext: {runAsNonRoot: true, runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
  volumes:
    - {name: data, persistentVolumeClaim: {claimName: old-data}}
  containers:
    - name: papermc
      image: eclipse-temurin:21-jre
      workingDir: /data
      envFrom: [{configMapRef: {name: downloads}}]
      command:
        - sh
        - -ec
        - |
          mkdir -p plugins/update plugins/Homes
          wget -qO paper.jar "$(wget -qO- "$BUILDS" | grep -o 'http[^"]*\.jar' | head -n 1)"
          wget -qO plugins/my-homes.jar "$HOMES"
          wget -qO plugins/Handmade.jar "$HANDMADE"
          echo 'home: 1 64 0' >plugins/Homes/homes.yml
          echo eula=true >eula.txt
          printf 'enable-rcon=true\nrcon.password=old\nlevel-name=realm\ndifficulty=hard\n' >server.properties
          exec java -Xmx64m -jar paper.jar --nogui
      readinessProbe: {tcpSocket: {port: 25575}, periodSeconds: 1}
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      volumeMounts: [{name: data, mountPath: /data}]
