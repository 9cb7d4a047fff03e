# SeaweedFS as an S3 server. The key `admin` may make buckets, and `tenant` may only use them.
apiVersion: v1
kind: Namespace
metadata:
  name: storage
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: s3
  namespace: storage
data:
  s3.json: |
    {"identities": [
      {"name": "admin", "credentials": [{"accessKey": "admin", "secretKey": "admin-secret"}], "actions": ["Admin", "Read", "Write", "List"]},
      {"name": "tenant", "credentials": [{"accessKey": "tenant", "secretKey": "tenant-secret"}], "actions": ["Read", "Write", "List"]}
    ]}
---
apiVersion: v1
kind: Service
metadata:
  name: s3
  namespace: storage
spec:
  selector:
    app: s3
  ports:
    - port: 80
      targetPort: s3
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: s3
  namespace: storage
spec:
  replicas: 1
  selector:
    matchLabels:
      app: s3
  template:
    metadata:
      labels:
        app: s3
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 1
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      volumes:
        - name: config
          configMap:
            name: s3
        - name: data
          emptyDir: {}
      containers:
        - name: s3
          image: seaweedfs
          args:
            - server
            - -dir=/tmp
            - -ip=127.0.0.1
            - -master.telemetry=false
            - -master.volumeSizeLimitMB=256
            - -volume.max=100
            - -s3
            - -s3.ip.bind=0.0.0.0
            - -s3.port.iceberg=0
            - -s3.config=/config/s3.json
          ports:
            - name: s3
              containerPort: 8333
          readinessProbe:
            tcpSocket:
              port: s3
            periodSeconds: 1
          volumeMounts:
            - name: config
              mountPath: /config
            - name: data
              mountPath: /tmp
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
