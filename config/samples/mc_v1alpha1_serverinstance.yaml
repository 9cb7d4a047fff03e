apiVersion: mc.k8s.lex.la/v1alpha1
kind: ServerInstance
metadata:
  name: desk-1
spec:
  templateRef:
    name: classroom
  owners:
  - kind: User
    name: student-1
  ttl: 8h
