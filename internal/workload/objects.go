package workload

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/handover"
	"mc.k8s.lex.la/minecraft-operator/internal/lock"
)

// StatefulSet runs one revision. It never replaces its pod by itself.
func StatefulSet(server *v1alpha1.PaperMCServer, revision string, template *corev1.PodTemplateSpec, replicas int32) *appsv1.StatefulSet {
	pod := template.DeepCopy()
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, AnnotationRevision, revision)
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{
		Name:         revisionVolume,
		VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: revision}},
	})
	return &appsv1.StatefulSet{
		ObjectMeta: Meta(server, server.Name, ComponentServer),
		Spec: appsv1.StatefulSetSpec{
			Replicas:       &replicas,
			ServiceName:    server.Name,
			Selector:       &metav1.LabelSelector{MatchLabels: Selector(server.Name, ComponentServer)},
			Template:       *pod,
			UpdateStrategy: appsv1.StatefulSetUpdateStrategy{Type: appsv1.OnDeleteStatefulSetStrategyType},
			// Ordered management would wait for a broken pod to become ready before stopping it.
			PodManagementPolicy:  appsv1.ParallelPodManagement,
			RevisionHistoryLimit: new(int32(0)),
		},
	}
}

// Claim holds a world. It has no owner, so that it outlives the server.
func Claim(server *v1alpha1.PaperMCServer) *corev1.PersistentVolumeClaim {
	storage := server.Spec.Storage
	claim := &corev1.PersistentVolumeClaim{
		ObjectMeta: Meta(server, ClaimName(server), ComponentServer),
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes:      []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			StorageClassName: storage.StorageClassName,
			DataSource:       storage.DataSource,
		},
	}
	claim.OwnerReferences = nil
	if storage.Size != nil {
		claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: *storage.Size}
	}
	return claim
}

// InspectionPod reads a world without changing it. It is placed and runs as the server's own pod would,
// because its node may decide where the volume is made.
func InspectionPod(server *v1alpha1.PaperMCServer, env Environment) (*corev1.Pod, error) {
	// No game runs here, so any Java will do.
	env.JavaImages = map[int]string{0: env.AgentImage}
	template, err := PodTemplate(server, &lock.Lock{}, nil, env)
	if err != nil {
		return nil, err
	}
	pod := agentPod(server, InspectionPodName(server.Name), ComponentInspection, &template, handover.CommandInspect)
	pod.Spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: dataVolume, MountPath: handover.DataDir, ReadOnly: true}}
	pod.Spec.Volumes = slices.DeleteFunc(template.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name != dataVolume })
	return pod, nil
}
