package workload

import (
	"encoding/json"
	"errors"
	"fmt"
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
	// LabelSnapshotTrigger is Update or Request. Only the former count towards snapshot.keep.
	LabelSnapshotTrigger = "mc.k8s.lex.la/trigger"
	// LabelSnapshotClaim is the claim's UID, which tells the worlds of two servers of one name apart.
	LabelSnapshotClaim = "mc.k8s.lex.la/claim"
	// AnnotationPaperVersion is the build that ran on the world.
	AnnotationPaperVersion = "mc.k8s.lex.la/paper-version"
	// AnnotationQuiet is "false" for a world that was not saved first.
	AnnotationQuiet = "mc.k8s.lex.la/quiet"
	// annotationOrigin is an Origin, as JSON.
	annotationOrigin = "mc.k8s.lex.la/origin"
)

// Origin is what a snapshot remembers of its server, so that it can be restored when that is gone. The lock is on the volume.
type Origin struct {
	Labels map[string]string          `json:"labels,omitempty"`
	Spec   v1alpha1.PaperMCServerSpec `json:"spec"`
}

// VolumeSnapshot is a snapshot of a server's claim. It has no owner, so that it outlives the server.
func VolumeSnapshot(server *v1alpha1.PaperMCServer, claim *corev1.PersistentVolumeClaim, taken v1alpha1.TakenSnapshot) (*snapshotv1.VolumeSnapshot, error) {
	origin := Origin{Labels: server.Labels, Spec: server.Spec}
	origin.Spec.Storage = v1alpha1.Storage{Size: claim.Spec.Resources.Requests.Storage(), StorageClassName: claim.Spec.StorageClassName, SubPath: server.Spec.Storage.SubPath}
	encoded, err := json.Marshal(origin)
	if err != nil {
		return nil, fmt.Errorf("encoding the server's spec: %w", err)
	}
	snapshot := &snapshotv1.VolumeSnapshot{
		ObjectMeta: metav1.ObjectMeta{
			Name: taken.Name, Namespace: server.Namespace, Labels: SnapshotLabels(server.Name, claim, taken.Trigger),
			Annotations: map[string]string{
				AnnotationPaperVersion: taken.PaperVersion, AnnotationQuiet: strconv.FormatBool(taken.Quiet), annotationOrigin: string(encoded),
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
	labels[LabelSnapshotClaim], labels[LabelSnapshotTrigger] = string(claim.UID), string(trigger)
	return labels
}

// SnapshotUsable reports whether a snapshot can fill a claim.
func SnapshotUsable(snapshot *snapshotv1.VolumeSnapshot) bool {
	return snapshot.DeletionTimestamp == nil && snapshot.Status != nil && snapshot.Status.ReadyToUse != nil && *snapshot.Status.ReadyToUse
}

// OriginOf reads what a snapshot remembers.
func OriginOf(snapshot *snapshotv1.VolumeSnapshot) (Origin, error) {
	var origin Origin
	encoded := snapshot.Annotations[annotationOrigin]
	if encoded == "" || snapshot.Annotations[AnnotationPaperVersion] == "" {
		return origin, errors.New("it was not taken by the operator, and so names no server to copy: write a PaperMCServer with it as storage.dataSource")
	}
	if err := json.Unmarshal([]byte(encoded), &origin); err != nil {
		return origin, fmt.Errorf("its annotation %s is damaged (%w): write a PaperMCServer with it as storage.dataSource", annotationOrigin, err)
	}
	return origin, nil
}
