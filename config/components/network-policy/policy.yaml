apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: minecraft-operator
  namespace: minecraft-operator-system
  labels:
    app.kubernetes.io/name: minecraft-operator
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: minecraft-operator
      control-plane: controller-manager
  policyTypes: [Ingress, Egress]
  ingress:
  # Webhooks. No selector can name the API server.
  - ports:
    - port: 9443
  - from:
    - namespaceSelector:
        matchLabels:
          metrics: enabled
    ports:
    - port: metrics
  # The portal API, which is served only with hosting on.
  - from:
    - namespaceSelector:
        matchLabels:
          mc.k8s.lex.la/portal: enabled
    ports:
    - port: 8444
  egress:
  # DNS. OpenShift's listens on 5353.
  - ports:
    - {port: 53, protocol: UDP}
    - {port: 53, protocol: TCP}
    - {port: 5353, protocol: UDP}
    - {port: 5353, protocol: TCP}
  # The repositories and the API server.
  - ports:
    - port: 443
    - port: 6443
  # RCON and the agent. Add a port for each server that sets spec.rcon.port.
  - to:
    - namespaceSelector: {}
      podSelector:
        matchLabels:
          app.kubernetes.io/managed-by: minecraft-operator
    ports:
    - port: 25575
    - port: 25580
