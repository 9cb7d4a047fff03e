apiVersion: mc.k8s.lex.la/v1alpha1
kind: Plugin
metadata:
  name: essentialsx
spec:
  source:
    type: modrinth
    project: essentialsx
  instanceSelector:
    matchLabels:
      game: survival
