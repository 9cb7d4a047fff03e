# The rights that hosting needs, which no installation has until an administrator applies them.
labels:
- pairs:
    app.kubernetes.io/name: minecraft-operator
resources:
- role.yaml
- role_binding.yaml
- user_roles.yaml
