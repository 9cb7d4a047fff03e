apiVersion: v1
kind: Namespace
metadata:
  name: standins
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Service
metadata:
  name: repositories
  namespace: standins
spec:
  selector:
    app: repositories
  ports:
    - name: http
      port: 80
      targetPort: http
    - name: https
      port: 443
      targetPort: https
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: repositories
  namespace: standins
spec:
  replicas: 1
  # What has been published lives in one pod's memory.
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: repositories
  template:
    metadata:
      labels:
        app: repositories
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: repositories
          image: repositories
          args: [-classes=/classes, -url=http://repositories.standins.svc]
          ports:
            - name: http
              containerPort: 8080
            - name: https
              containerPort: 8443
          readinessProbe:
            tcpSocket:
              port: http
            periodSeconds: 1
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
