apiVersion: mc.k8s.lex.la/v1alpha1
kind: ServerTemplate
metadata:
  name: classroom
spec:
  server:
    paperVersion: "1.21.x"
    # Set this to true to accept https://aka.ms/MinecraftEULA. Nothing starts until you do.
    eula: false
    storage:
      size: 2Gi
    service:
      type: NodePort
    properties:
      gamemode: creative
  plugins:
  - name: viaversion
    spec:
      source:
        type: hangar
        project: ViaVersion
  quota:
    limits.memory: 4Gi
    requests.storage: 2Gi
  networkIsolation: true
