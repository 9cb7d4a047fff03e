# OLM's two controllers. Its package server only serves catalogs to consoles, and is left out.
apiVersion: v1
kind: Namespace
metadata: {name: olm}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: olm, namespace: olm}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: olm}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects:
- {kind: ServiceAccount, name: olm, namespace: olm}
---
apiVersion: operators.coreos.com/v1
kind: OLMConfig
metadata: {name: cluster}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: olm-operator, namespace: olm}
spec:
  selector:
    matchLabels: {app: olm-operator}
  template:
    metadata:
      labels: {app: olm-operator}
    spec:
      serviceAccountName: olm
      containers:
      - name: olm-operator
        image: OLM_IMAGE
        command:
        - /bin/olm
        - --namespace=olm
        - --writeStatusName=
        - --writePackageServerStatusName=
        readinessProbe:
          httpGet: {path: /healthz, port: 8080}
          periodSeconds: 2
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: catalog-operator, namespace: olm}
spec:
  selector:
    matchLabels: {app: catalog-operator}
  template:
    metadata:
      labels: {app: catalog-operator}
    spec:
      serviceAccountName: olm
      containers:
      - name: catalog-operator
        image: OLM_IMAGE
        command:
        - /bin/catalog
        - --namespace=olm
        - --writeStatusName=
        - --opmImage=OLM_IMAGE
        - --util-image=OLM_IMAGE
        - --set-workload-user-id=true
        readinessProbe:
          httpGet: {path: /healthz, port: 8080}
          periodSeconds: 2
