apiVersion: v1
kind: Service
metadata:
  name: minecraft-operator-portal
  namespace: minecraft-operator-system
  labels:
    app.kubernetes.io/name: minecraft-operator
spec:
  selector:
    app.kubernetes.io/name: minecraft-operator
    control-plane: controller-manager
  ports:
  - name: https
    port: 443
    targetPort: 8444
