# Teaches Argo CD the health of this operator's kinds. Add it to the kustomization that installs Argo CD.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
- name: argocd-cm
  behavior: merge
  files:
  - resource.customizations.health.mc.k8s.lex.la_PaperMCServer=health.lua
  - resource.customizations.health.mc.k8s.lex.la_Plugin=health.lua
  - resource.customizations.health.mc.k8s.lex.la_ServerBackup=health.lua
  - resource.customizations.health.mc.k8s.lex.la_ServerRestore=health.lua
  - resource.customizations.health.mc.k8s.lex.la_ServerInstance=health.lua
  - resource.customizations.health.mc.k8s.lex.la_ServerTemplate=health.lua
  options:
    disableNameSuffixHash: true
