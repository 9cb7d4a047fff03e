package state

import (
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// SnapshotTimeout is how long a server's snapshot may take to become ready.
func SnapshotTimeout(spec *v1alpha1.PaperMCServerSpec) time.Duration {
	return durationOr(spec.Snapshot.Timeout, durationOr(v1alpha1.DefaultSnapshotTimeout, 0))
}
