resources:
- bases/mc.k8s.lex.la_papermcservers.yaml
- bases/mc.k8s.lex.la_plugins.yaml
