package view

import (
	"cmp"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

// RestorePoint is a backup or a snapshot.
type RestorePoint struct {
	v1alpha1.RestorePoint `json:",inline"`
	Server                string            `json:"server"`
	Phase                 v1alpha1.RunPhase `json:"phase"`
	// ID is that of restic's snapshot.
	ID           string             `json:"id,omitempty"`
	Trigger      string             `json:"trigger,omitempty"`
	TakenAt      metav1.Time        `json:"takenAt"`
	PaperVersion string             `json:"paperVersion,omitempty"`
	Size         *resource.Quantity `json:"size,omitempty"`
	// Quiet is false if the world was not saved first.
	Quiet      bool         `json:"quiet"`
	VerifiedAt *metav1.Time `json:"verifiedAt,omitempty"`
	// Rollback is true of the point from before the server's last update.
	Rollback bool `json:"rollback,omitempty"`
	// Problem is why it has failed.
	Problem *Reason `json:"problem,omitempty"`
}

// OfBackup describes a ServerBackup.
func OfBackup(backup *v1alpha1.ServerBackup) RestorePoint {
	status := &backup.Status
	return RestorePoint{
		RestorePoint: v1alpha1.RestorePoint{Kind: v1alpha1.KindServerBackup, Name: backup.Name},
		Server:       backup.Spec.ServerName, Phase: cmp.Or(status.Phase, v1alpha1.RunPending), ID: status.ID, Trigger: string(status.Trigger),
		TakenAt: *cmp.Or(status.TakenAt, &backup.CreationTimestamp), PaperVersion: status.PaperVersion, Size: status.Size,
		Quiet: status.Quiet, VerifiedAt: status.VerifiedAt, Problem: reasonIf(status.Conditions, v1alpha1.ConditionStalled, metav1.ConditionTrue),
	}
}

// OfSnapshot describes a VolumeSnapshot. Server is empty unless the operator took it.
func OfSnapshot(snapshot *snapshotv1.VolumeSnapshot) RestorePoint {
	point := RestorePoint{
		RestorePoint: v1alpha1.RestorePoint{Kind: v1alpha1.KindVolumeSnapshot, Name: snapshot.Name},
		Server:       snapshot.Labels[v1alpha1.LabelServer], Phase: v1alpha1.RunRunning, Trigger: snapshot.Labels[workload.LabelTrigger],
		TakenAt: snapshot.CreationTimestamp, PaperVersion: snapshot.Annotations[workload.AnnotationPaperVersion],
		Quiet: snapshot.Annotations[workload.AnnotationQuiet] != "false",
	}
	if workload.SnapshotUsable(snapshot) {
		point.Phase, point.Size = v1alpha1.RunCompleted, snapshot.Status.RestoreSize
	}
	return point
}

// RollbackPoint is the restore point from before a server's last update, which may still be under way, or nil.
func RollbackPoint(status *v1alpha1.PaperMCServerStatus) *v1alpha1.RestorePoint {
	if update := status.Update; update != nil && update.Purpose == v1alpha1.PurposeUpdate && update.PreviousRevision != "" && update.PreviousRevision != update.Revision {
		return update.RestorePoint
	}
	return status.RollbackPoint
}
