apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: minecraft-operator-selfsigned
  namespace: minecraft-operator-system
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: minecraft-operator-webhook
  namespace: minecraft-operator-system
spec:
  secretName: minecraft-operator-webhook-cert
  dnsNames:
  - minecraft-operator-webhook-service.minecraft-operator-system.svc
  issuerRef:
    kind: Issuer
    name: minecraft-operator-selfsigned
