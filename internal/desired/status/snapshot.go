package status

import (
	"cmp"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// SnapshotTimeout is how long a server's snapshot may take to become ready.
func SnapshotTimeout(spec *v1alpha1.PaperMCServerSpec) time.Duration {
	return durationOr(cmp.Or(spec.Snapshot.Timeout, v1alpha1.DefaultSnapshotTimeout), time.Hour)
}

// NoSnapshotAPI explains status.snapshot.apiMissing.
const NoSnapshotAPI = "The cluster has no VolumeSnapshot API (snapshot.storage.k8s.io/v1): install the CSI snapshot controller and its CRDs."
