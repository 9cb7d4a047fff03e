apiVersion: mc.k8s.lex.la/v1alpha1
kind: Plugin
metadata:
  name: viaversion
spec:
  source:
    type: hangar
    project: ViaVersion
  updateDelay: 3d
  instanceSelector:
    matchLabels:
      game: survival
