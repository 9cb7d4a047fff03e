apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata:
  name: folder
driver: cluster.test/folder
deletionPolicy: Delete
parameters: {readyAfter: 3s}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata:
  name: failing
driver: cluster.test/folder
deletionPolicy: Delete
parameters: {error: the pool is out of space}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata:
  name: hanging
driver: cluster.test/folder
deletionPolicy: Delete
parameters: {cutAfter: 24h}
