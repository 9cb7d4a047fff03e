//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	"golang.org/x/sys/unix"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const (
	provisionerName = "cluster.test/folder"
	// limitedClass keeps its volumes in a tmpfs of the claim's size, so that they really fill up.
	limitedClass = "limited"

	provisionerAnnotation   = "volume.kubernetes.io/storage-provisioner"
	provisionedByAnnotation = "pv.kubernetes.io/provisioned-by"
)

// volumes provisions, clones, snapshots, expands and deletes local volumes, each a folder under root.
type volumes struct {
	client.Client
	live client.Reader
	root string
}

func addVolumes(mgr ctrl.Manager, root string) error {
	v := volumes{mgr.GetClient(), mgr.GetAPIReader(), root}
	return errors.Join(
		snapshotv1.AddToScheme(mgr.GetScheme()),
		mgr.Add(manager.RunnableFunc(v.serveSnapshots)),
		ctrl.NewControllerManagedBy(mgr).For(&corev1.PersistentVolumeClaim{}).
			Complete(reconcile.AsReconciler(v.Client, objectFunc[*corev1.PersistentVolumeClaim](v.serve))),
		ctrl.NewControllerManagedBy(mgr).For(&corev1.PersistentVolume{}).
			Complete(reconcile.AsReconciler(v.Client, objectFunc[*corev1.PersistentVolume](v.reclaim))),
	)
}

// objectFunc adapts a function to reconcile.ObjectReconciler.
type objectFunc[T client.Object] func(context.Context, T) error

func (f objectFunc[T]) Reconcile(ctx context.Context, object T) (ctrl.Result, error) {
	return ctrl.Result{}, f(ctx, object)
}

func (v volumes) serve(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	switch {
	case claim.Annotations[provisionerAnnotation] != provisionerName || !claim.DeletionTimestamp.IsZero():
		return nil
	case claim.Spec.VolumeName == "":
		return v.provision(ctx, claim)
	case claim.Status.Phase == corev1.ClaimBound && claim.Status.Capacity.Storage().Cmp(*claim.Spec.Resources.Requests.Storage()) < 0:
		return v.expand(ctx, claim)
	}
	return nil
}

func (v volumes) provision(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	volume := v.volumeFor(claim)
	folder := volume.Spec.Local.Path
	if _, err := os.Stat(folder); errors.Is(err, os.ErrNotExist) {
		if err := v.createFolder(ctx, claim, folder); err != nil {
			return errors.Join(err, removeFolder(folder))
		}
	}
	return client.IgnoreAlreadyExists(v.Create(ctx, volume))
}

func (v volumes) createFolder(ctx context.Context, claim *corev1.PersistentVolumeClaim, folder string) error {
	if err := os.Mkdir(folder, 0o755); err != nil {
		return err
	}
	if err := limitSize(claim, folder, 0); err != nil {
		return err
	}
	if claim.Spec.DataSource == nil {
		return nil
	}
	source, err := v.sourceFolder(ctx, claim.Namespace, claim.Spec.DataSource)
	if err != nil {
		return err
	}
	return copyFolder(ctx, source, folder)
}

func copyFolder(ctx context.Context, source, folder string) error {
	if output, err := exec.CommandContext(ctx, "cp", "--archive", source+"/.", folder).CombinedOutput(); err != nil {
		return fmt.Errorf("copy %s: %w: %s", source, err, output)
	}
	return nil
}

// sourceFolder finds the files that a new volume starts with.
func (v volumes) sourceFolder(ctx context.Context, namespace string, source *corev1.TypedLocalObjectReference) (string, error) {
	if source.Kind == "VolumeSnapshot" {
		return v.snapshotSource(ctx, namespace, source.Name)
	}
	if source.Kind != "PersistentVolumeClaim" {
		return "", fmt.Errorf("cannot fill a volume from a %s", source.Kind)
	}
	var claim corev1.PersistentVolumeClaim
	if err := v.Get(ctx, client.ObjectKey{Namespace: namespace, Name: source.Name}, &claim); err != nil {
		return "", err
	}
	if claim.Spec.VolumeName == "" {
		return "", fmt.Errorf("claim %s is not bound yet", source.Name)
	}
	return filepath.Join(v.root, claim.Spec.VolumeName), nil
}

func (v volumes) volumeFor(claim *corev1.PersistentVolumeClaim) *corev1.PersistentVolume {
	name := "pvc-" + string(claim.UID)
	anyNode := corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{
		{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpExists},
	}}
	return &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: map[string]string{provisionedByAnnotation: provisionerName}},
		Spec: corev1.PersistentVolumeSpec{
			Capacity:                      claim.Spec.Resources.Requests,
			AccessModes:                   claim.Spec.AccessModes,
			StorageClassName:              ptr.Deref(claim.Spec.StorageClassName, ""),
			ClaimRef:                      &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
			PersistentVolumeSource:        corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: filepath.Join(v.root, name)}},
			NodeAffinity:                  &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{anyNode}}},
		},
	}
}

func (v volumes) expand(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	var volume corev1.PersistentVolume
	if err := v.Get(ctx, client.ObjectKey{Name: claim.Spec.VolumeName}, &volume); err != nil {
		return err
	}
	if err := limitSize(claim, volume.Spec.Local.Path, unix.MS_REMOUNT); err != nil {
		return err
	}
	volume.Spec.Capacity = claim.Spec.Resources.Requests
	if err := v.Update(ctx, &volume); err != nil {
		return err
	}
	claim.Status.Capacity = claim.Spec.Resources.Requests
	return v.Status().Update(ctx, claim)
}

func (v volumes) reclaim(ctx context.Context, volume *corev1.PersistentVolume) error {
	if volume.Annotations[provisionedByAnnotation] != provisionerName || volume.Status.Phase != corev1.VolumeReleased ||
		volume.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimDelete {
		return nil
	}
	if err := removeFolder(filepath.Join(v.root, volume.Name)); err != nil {
		return err
	}
	return client.IgnoreNotFound(v.Delete(ctx, volume))
}

func limitSize(claim *corev1.PersistentVolumeClaim, folder string, flags uintptr) error {
	if ptr.Deref(claim.Spec.StorageClassName, "") != limitedClass {
		return nil
	}
	return unix.Mount("tmpfs", folder, "tmpfs", flags, fmt.Sprintf("mode=755,size=%d", claim.Spec.Resources.Requests.Storage().Value()))
}

func removeFolder(folder string) error {
	// Only limited volumes are mounts. If one stays mounted, removing it fails.
	_ = unix.Unmount(folder, unix.MNT_DETACH)
	return os.RemoveAll(folder)
}
