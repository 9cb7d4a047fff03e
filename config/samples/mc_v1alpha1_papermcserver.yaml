apiVersion: mc.k8s.lex.la/v1alpha1
kind: PaperMCServer
metadata:
  name: survival
  labels:
    game: survival
spec:
  paperVersion: latest
  # Set this to true to accept https://aka.ms/MinecraftEULA. Nothing starts until you do.
  eula: false
  updateSchedule:
    timeZone: UTC
    maintenanceWindow:
      cron: "0 4 * * 0"
  storage:
    size: 10Gi
  properties:
    motd: A survival server
    max-players: 20
