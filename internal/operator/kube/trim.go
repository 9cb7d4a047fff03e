package kube

import (
	"maps"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/intern"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

// AnnotationLock holds, on a claim, the lock that its world last ran with. The cache leaves it out.
const AnnotationLock = "mc.k8s.lex.la/lock"

// trimmer makes objects small before they are cached. They share their equal lists, which is safe because
// nothing modifies a cached object.
type trimmer struct {
	plugins  intern.Lists[v1alpha1.ServerPlugin]
	releases intern.Lists[v1alpha1.AvailableVersion]
}

// trim drops what no controller reads. A cached object of these kinds must therefore never be sent back in an update.
func (t *trimmer) trim(item any) any {
	if object, ok := item.(metav1.Object); ok {
		object.SetManagedFields(nil)
		object.SetNamespace(intern.Text(object.GetNamespace()))
	}
	switch object := item.(type) {
	case *v1alpha1.PaperMCServer:
		object.Annotations, object.Status.Plugins = ownAnnotations(object), t.plugins.Share(object.Status.Plugins)
		object.Spec.PodTemplate = workload.TrimOversized(object.Spec.PodTemplate)
		shareConditions(object.Status.Conditions)
	case *v1alpha1.Plugin:
		object.Annotations = ownAnnotations(object)
		t.trimPlugin(object)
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
		object.Annotations, object.Spec = ownAnnotations(object), corev1.PodSpec{}
	case *corev1.PersistentVolumeClaim:
		delete(object.Annotations, AnnotationLock)
		delete(object.Annotations, corev1.LastAppliedConfigAnnotation)
	}
	return item
}

// trimPlugin goes further than for other kinds, since there are ten Plugins to each server.
func (t *trimmer) trimPlugin(plugin *v1alpha1.Plugin) {
	spec, st := &plugin.Spec, &plugin.Status
	t.trimReleases(&st.AvailableVersions)
	for i := range st.LinkedProjects {
		t.trimReleases(&st.LinkedProjects[i].AvailableVersions)
	}
	shareConditions(st.Conditions)
	for _, text := range []*string{
		&plugin.APIVersion, &plugin.Kind, &plugin.Name, &spec.Source.Project, &st.ResolvedVersion, &st.CachedSource, &st.ProjectID, &st.ProjectName,
	} {
		*text = intern.Text(*text)
	}
}

func shareConditions(conditions []metav1.Condition) {
	for i := range conditions {
		c := &conditions[i]
		c.Type, c.Reason, c.Message = intern.Text(c.Type), intern.Text(c.Reason), intern.Text(c.Message)
	}
}

// trimReleases drops cachedAt, which is all that tells one Plugin's copy of a project's releases from another's.
func (t *trimmer) trimReleases(releases *[]v1alpha1.AvailableVersion) {
	for i := range *releases {
		// An object can be trimmed twice, and its list is shared by then.
		if release := &(*releases)[i]; release.CachedAt != nil {
			release.CachedAt = nil
		}
	}
	*releases = t.releases.Share(*releases)
}

func ownAnnotations(object metav1.Object) map[string]string {
	annotations := object.GetAnnotations()
	maps.DeleteFunc(annotations, func(key, _ string) bool { return !strings.HasPrefix(key, v1alpha1.GroupVersion.Group+"/") })
	if len(annotations) == 0 {
		return nil
	}
	return annotations
}
