apiVersion: mc.k8s.lex.la/v1alpha1
kind: ServerBackup
metadata:
  name: before-the-event
spec:
  serverName: survival
