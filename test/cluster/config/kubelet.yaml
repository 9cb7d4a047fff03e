apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication:
  x509:
    clientCAFile: "@STATE@/pki/ca.crt"
clusterDomain: cluster.local
clusterDNS: ["@NODE_IP@"]
resolvConf: ""
cgroupDriver: cgroupfs
failSwapOn: false
serializeImagePulls: false
registryPullQPS: 0
# The disk is the host's: how full it is says nothing about this node.
imageGCHighThresholdPercent: 100
evictionHard:
  imagefs.available: 0%
  nodefs.available: 0%
