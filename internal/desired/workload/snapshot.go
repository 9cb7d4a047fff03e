package workload

import (
	"maps"
	"strconv"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// What the operator writes on a VolumeSnapshot.
const (
	ComponentSnapshot = "snapshot"
	// LabelTrigger is Update or Request. Only the former count towards snapshot.keep. A ServerBackup has it unless it is a request.
	LabelTrigger = "mc.k8s.lex.la/trigger"
	// LabelSnapshotClaim is the claim's UID, which tells the worlds of two servers of one name apart.
	LabelSnapshotClaim = "mc.k8s.lex.la/claim"
	// AnnotationPaperVersion is the build that ran on the world.
	AnnotationPaperVersion = "mc.k8s.lex.la/paper-version"
	// AnnotationQuiet is "false" for a world that was not saved first.
	AnnotationQuiet = "mc.k8s.lex.la/quiet"
)

// VolumeSnapshot is a snapshot of a server's claim. It has no owner, so that it outlives the server.
func VolumeSnapshot(server *v1alpha1.PaperMCServer, claim *corev1.PersistentVolumeClaim, taken v1alpha1.TakenSnapshot) (*snapshotv1.VolumeSnapshot, error) {
	origin, err := EncodeOrigin(server, claim)
	if err != nil {
		return nil, err
	}
	snapshot := &snapshotv1.VolumeSnapshot{
		ObjectMeta: metav1.ObjectMeta{
			Name: taken.Name, Namespace: server.Namespace, Labels: SnapshotLabels(server.Name, claim, taken.Trigger),
			Annotations: map[string]string{
				AnnotationPaperVersion: taken.PaperVersion, AnnotationQuiet: strconv.FormatBool(taken.Quiet), AnnotationOrigin: origin,
			},
		},
		Spec: snapshotv1.VolumeSnapshotSpec{Source: snapshotv1.VolumeSnapshotSource{PersistentVolumeClaimName: &claim.Name}},
	}
	maps.Copy(snapshot.Annotations, KeepFromArgoCD())
	if class := server.Spec.Snapshot.VolumeSnapshotClassName; class != "" {
		snapshot.Spec.VolumeSnapshotClassName = &class
	}
	return snapshot, nil
}

// SnapshotLabels are those of the snapshots of one world that one trigger caused.
func SnapshotLabels(server string, claim *corev1.PersistentVolumeClaim, trigger v1alpha1.SnapshotTrigger) map[string]string {
	labels := Labels(server, ComponentSnapshot)
	labels[LabelSnapshotClaim], labels[LabelTrigger] = string(claim.UID), string(trigger)
	return labels
}

// SnapshotUsable reports whether a snapshot can fill a claim.
func SnapshotUsable(snapshot *snapshotv1.VolumeSnapshot) bool {
	return snapshot.DeletionTimestamp == nil && snapshot.Status != nil && snapshot.Status.ReadyToUse != nil && *snapshot.Status.ReadyToUse
}
