apiVersion: mc.k8s.lex.la/v1alpha1
kind: ServerRestore
metadata:
  name: undo-the-event
spec:
  serverName: survival
  backupName: before-the-event
