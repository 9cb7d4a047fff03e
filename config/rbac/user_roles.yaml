# These extend Kubernetes' own view, edit and admin roles to servers, Plugins, backups and restores.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: viewer
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
- apiGroups: [mc.k8s.lex.la]
  resources: [papermcservers, plugins, serverbackups, serverrestores]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: editor
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
- apiGroups: [mc.k8s.lex.la]
  resources: [papermcservers, plugins, serverbackups, serverrestores]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
