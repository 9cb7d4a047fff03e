package workload

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// trackingLabels begin the labels by which deployment tools find what they may delete.
var trackingLabels = []string{
	v1alpha1.LabelManagedBy, "app.kubernetes.io/instance", "applyset.kubernetes.io/", "argocd.argoproj.io/",
	"helm.sh/", "helm.toolkit.fluxcd.io/", "kustomize.toolkit.fluxcd.io/",
}

// RestoredServer is a new server on a snapshot's world, which can run beside the original. The warnings
// name what it still shares with that. The Plugins are the namespace's.
func RestoredServer(name string, snapshot *snapshotv1.VolumeSnapshot, plugins []v1alpha1.Plugin) (server *v1alpha1.PaperMCServer, warnings []string, err error) {
	origin, err := OriginOf(snapshot)
	if err != nil {
		return nil, nil, err
	}
	maps.DeleteFunc(origin.Labels, func(key, _ string) bool {
		return slices.ContainsFunc(trackingLabels, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) && !selectedBy(plugins, key)
	})
	server = &v1alpha1.PaperMCServer{
		TypeMeta: metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: "PaperMCServer"},
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Namespace: snapshot.Namespace, Labels: origin.Labels,
			Annotations: map[string]string{v1alpha1.AnnotationAutoUpdate: "false"},
		},
		Spec: origin.Spec,
	}
	spec := &server.Spec
	// Before an upgrade the spec already names the new version, which a repair would apply in spite of the hold.
	spec.PaperVersion = snapshot.Annotations[AnnotationPaperVersion]
	spec.Paused, spec.Suspend, spec.RCON.PasswordSecret = false, false, nil
	// Labels and annotations claim addresses and host names, as the node port does.
	spec.Service.NodePort, spec.Service.Labels, spec.Service.Annotations = 0, nil, nil
	spec.Storage.DataSource = &corev1.TypedLocalObjectReference{APIGroup: new(snapshotv1.GroupName), Kind: "VolumeSnapshot", Name: snapshot.Name}
	if status := snapshot.Status; status != nil && status.RestoreSize != nil && (spec.Storage.Size == nil || status.RestoreSize.Cmp(*spec.Storage.Size) > 0) {
		spec.Storage.Size = status.RestoreSize
	}
	warnings, err = separatePod(spec)
	return server, warnings, err
}

func selectedBy(plugins []v1alpha1.Plugin, key string) bool {
	for i := range plugins {
		selector := plugins[i].Spec.InstanceSelector
		_, matched := selector.MatchLabels[key]
		if matched || slices.ContainsFunc(selector.MatchExpressions, func(r metav1.LabelSelectorRequirement) bool { return r.Key == key }) {
			return true
		}
	}
	return false
}

// separatePod takes the host ports out of a podTemplate, and warns of what cannot be taken out.
func separatePod(spec *v1alpha1.PaperMCServerSpec) (warnings []string, err error) {
	user, err := parseOverlay(spec.PodTemplate)
	if err != nil || user.raw == nil {
		return nil, err
	}
	if len(user.Labels) > 0 {
		warnings = append(warnings, "podTemplate sets labels: a Service of your own that selects by them reaches both servers")
	}
	if user.Spec.HostNetwork {
		warnings = append(warnings, "podTemplate sets hostNetwork: the two servers cannot run on one node")
	}
	for _, volume := range user.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil || volume.HostPath != nil || volume.NFS != nil {
			warnings = append(warnings, "podTemplate mounts the volume "+volume.Name+", which is not in the snapshot: both servers use it")
		}
	}
	// Untyped, because a typed round trip would lose the nulls that take our settings away.
	var template map[string]any
	if err := json.Unmarshal(user.raw, &template); err != nil {
		return nil, err
	}
	pod, _ := template["spec"].(map[string]any)
	for _, container := range slices.Concat(objectsAt(pod, "initContainers"), objectsAt(pod, "containers")) {
		for _, port := range objectsAt(container, "ports") {
			delete(port, "hostPort")
		}
	}
	spec.PodTemplate.Raw, err = json.Marshal(template)
	return warnings, err
}

func objectsAt(parent map[string]any, key string) (objects []map[string]any) {
	list, _ := parent[key].([]any)
	for _, item := range list {
		if object, ok := item.(map[string]any); ok {
			objects = append(objects, object)
		}
	}
	return objects
}
