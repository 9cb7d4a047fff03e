//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	snapshotPrefix         = "snapshot-"
	defaultClassAnnotation = "snapshot.storage.kubernetes.io/is-default-class"
)

// serveSnapshots stands in for the snapshot controller and a CSI driver, by copying folders. It polls,
// since the CRDs come later or never. A class's parameters make it misbehave:
//
//	error       is reported instead of a snapshot
//	cutAfter    is how long it takes to copy the folder, as a duration
//	readyAfter  is how long it takes to be ready
func (v volumes) serveSnapshots(ctx context.Context) error {
	for ctx.Err() == nil {
		pause := 500 * time.Millisecond
		if err := v.syncSnapshots(ctx); meta.IsNoMatchError(err) {
			pause = 3 * time.Second
		} else if err != nil {
			ctrl.Log.Error(err, "Serving snapshots")
		}
		time.Sleep(pause)
	}
	return nil
}

func (v volumes) syncSnapshots(ctx context.Context) error {
	var snapshots snapshotv1.VolumeSnapshotList
	if err := v.live.List(ctx, &snapshots); err != nil {
		return err
	}
	orphans, err := filepath.Glob(filepath.Join(v.root, snapshotPrefix+"*"))
	for i := range snapshots.Items {
		snapshot := &snapshots.Items[i]
		orphans = slices.DeleteFunc(orphans, func(folder string) bool { return folder == v.snapshotFolder(snapshot) })
		if snapshot.Status == nil || (!ptr.Deref(snapshot.Status.ReadyToUse, false) && snapshot.Status.Error == nil) {
			err = errors.Join(err, v.advanceSnapshot(ctx, snapshot))
		}
	}
	for _, folder := range orphans {
		err = errors.Join(err, os.RemoveAll(folder))
	}
	return err
}

func (v volumes) advanceSnapshot(ctx context.Context, snapshot *snapshotv1.VolumeSnapshot) error {
	if snapshot.Status == nil {
		snapshot.Status = &snapshotv1.VolumeSnapshotStatus{ReadyToUse: new(false)}
	}
	if err := v.cut(ctx, snapshot); err != nil {
		snapshot.Status.Error = &snapshotv1.VolumeSnapshotError{Time: new(metav1.Now()), Message: new(err.Error())}
	}
	return client.IgnoreNotFound(v.Status().Update(ctx, snapshot))
}

func (v volumes) cut(ctx context.Context, snapshot *snapshotv1.VolumeSnapshot) error {
	class, err := v.snapshotClass(ctx, ptr.Deref(snapshot.Spec.VolumeSnapshotClassName, ""))
	if err != nil {
		return err
	}
	if message := class.Parameters["error"]; message != "" {
		return errors.New(message)
	}
	passed := func(parameter string) bool {
		delay, _ := time.ParseDuration(class.Parameters[parameter])
		return time.Since(snapshot.CreationTimestamp.Time) >= delay
	}
	if snapshot.Status.CreationTime == nil && passed("cutAfter") {
		var claim corev1.PersistentVolumeClaim
		if err := v.Get(ctx, client.ObjectKey{Namespace: snapshot.Namespace, Name: ptr.Deref(snapshot.Spec.Source.PersistentVolumeClaimName, "")}, &claim); err != nil {
			return err
		}
		if claim.Spec.VolumeName == "" {
			return fmt.Errorf("claim %s is not bound", claim.Name)
		}
		if err := copyFolder(ctx, filepath.Join(v.root, claim.Spec.VolumeName), v.snapshotFolder(snapshot)); err != nil {
			return err
		}
		snapshot.Status.CreationTime, snapshot.Status.RestoreSize = new(metav1.Now()), claim.Status.Capacity.Storage()
	}
	snapshot.Status.ReadyToUse = new(snapshot.Status.CreationTime != nil && passed("readyAfter"))
	return nil
}

func (v volumes) snapshotClass(ctx context.Context, name string) (*snapshotv1.VolumeSnapshotClass, error) {
	var classes snapshotv1.VolumeSnapshotClassList
	if err := v.live.List(ctx, &classes); err != nil {
		return nil, err
	}
	for i := range classes.Items {
		class := &classes.Items[i]
		if class.Name == name || (name == "" && class.Annotations[defaultClassAnnotation] == "true") {
			return class, nil
		}
	}
	return nil, fmt.Errorf("there is no snapshot class %q", name)
}

// snapshotSource finds the files that a restored volume starts with.
func (v volumes) snapshotSource(ctx context.Context, namespace, name string) (string, error) {
	var snapshot snapshotv1.VolumeSnapshot
	if err := v.live.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &snapshot); err != nil {
		return "", err
	}
	if snapshot.Status == nil || !ptr.Deref(snapshot.Status.ReadyToUse, false) {
		return "", fmt.Errorf("snapshot %s is not ready", name)
	}
	return v.snapshotFolder(&snapshot), nil
}

func (v volumes) snapshotFolder(snapshot *snapshotv1.VolumeSnapshot) string {
	return filepath.Join(v.root, snapshotPrefix+string(snapshot.UID))
}
