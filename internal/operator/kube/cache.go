package kube

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

// AnnotationLock holds, on a claim, the lock that its world last ran with. The cache leaves it out.
const AnnotationLock = "mc.k8s.lex.la/lock"

// CacheOptions keeps the manager's memory in step with its own objects, not with the cluster's.
// No namespaces means all of them.
func CacheOptions(namespaces []string) cache.Options {
	ours := cache.ByObject{Label: labels.SelectorFromSet(labels.Set{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy})}
	var lists pluginLists
	options := cache.Options{
		DefaultTransform: func(item any) (any, error) { return trim(item, &lists), nil },
		ByObject:         map[client.Object]cache.ByObject{&corev1.Pod{}: ours, &corev1.Service{}: ours, &appsv1.StatefulSet{}: ours},
	}
	if len(namespaces) > 0 {
		options.DefaultNamespaces = map[string]cache.Config{}
		for _, namespace := range namespaces {
			options.DefaultNamespaces[namespace] = cache.Config{}
		}
	}
	return options
}

// trim drops what no controller reads. A cached object of these kinds must therefore never be sent back in an update.
func trim(item any, lists *pluginLists) any {
	if object, ok := item.(metav1.Object); ok {
		object.SetManagedFields(nil)
	}
	switch object := item.(type) {
	case *v1alpha1.PaperMCServer:
		object.Status.Plugins = lists.share(object.Status.Plugins)
	case *metav1.PartialObjectMetadata:
		object.Annotations = nil
		if object.Labels[v1alpha1.LabelManagedBy] != v1alpha1.ManagedBy {
			object.Labels, object.OwnerReferences = nil, nil
		}
	case *appsv1.StatefulSet:
		object.Spec.Template = corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{
			Annotations: map[string]string{
				workload.AnnotationRevision: object.Spec.Template.Annotations[workload.AnnotationRevision],
				workload.AnnotationExpects:  object.Spec.Template.Annotations[workload.AnnotationExpects],
			},
		}}
	case *corev1.Pod:
		object.Spec = corev1.PodSpec{}
	case *corev1.PersistentVolumeClaim:
		delete(object.Annotations, AnnotationLock)
		delete(object.Annotations, corev1.LastAppliedConfigAnnotation)
	}
	return item
}

// SecretMetadata stands for Secrets in a watch. Only their metadata is ever watched.
func SecretMetadata() *metav1.PartialObjectMetadata { return metadata("Secret") }

// ConfigMapMetadata stands for ConfigMaps in a watch.
func ConfigMapMetadata() *metav1.PartialObjectMetadata { return metadata("ConfigMap") }

func metadata(kind string) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: kind}}
}
