package hosting

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

const (
	// SeedContainer runs in a step's image.
	SeedContainer = "seed"
	componentStep = "step"
	lentVolume    = "agent"
)

// StepClaim receives a step's world.
func StepClaim(instance *v1alpha1.ServerInstance, template *v1alpha1.ServerTemplateSpec, name string) *corev1.PersistentVolumeClaim {
	claim := workload.Claim(Server(instance, template, OwnClaim(instance)))
	claim.Name = name
	claim.Labels[v1alpha1.LabelInstance] = instance.Name
	return claim
}

// StepPod copies an image's world to a claim, and has that claim's name. It is placed and runs as the
// server's pod would, and brings its own program.
func StepPod(instance *v1alpha1.ServerInstance, template *v1alpha1.ServerTemplateSpec, claim, image string, env workload.Environment) (*corev1.Pod, error) {
	pod, err := workload.InspectionPod(Server(instance, template, claim), env)
	if err != nil {
		return nil, err
	}
	pod.ObjectMeta = meta(instance, claim)
	pod.Labels[v1alpha1.LabelComponent] = componentStep

	lender, seeder := *pod.Spec.Containers[0].DeepCopy(), pod.Spec.Containers[0]
	lender.Command = []string{"/agent", agentapi.CommandLend}
	lender.VolumeMounts = []corev1.VolumeMount{{Name: lentVolume, MountPath: agentapi.LendDir}}
	seeder.Name, seeder.Image, seeder.ImagePullPolicy, seeder.WorkingDir = SeedContainer, image, "", "/"
	seeder.Command = []string{agentapi.LentAgent, agentapi.CommandSeed}
	seeder.VolumeMounts = []corev1.VolumeMount{
		{Name: lentVolume, MountPath: agentapi.LendDir, ReadOnly: true},
		{Name: pod.Spec.Volumes[0].Name, MountPath: agentapi.SeedDir},
	}
	pod.Spec.InitContainers, pod.Spec.Containers = []corev1.Container{lender}, []corev1.Container{seeder}
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: lentVolume, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}})
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever
	// A copy has nothing to save.
	pod.Spec.TerminationGracePeriodSeconds = new(int64(5))
	return pod, nil
}

// PinnedImage returns what to pull for a step's image, and whether that is fixed.
func PinnedImage(status *v1alpha1.ServerTemplateStatus, image string) (string, bool) {
	if i := slices.IndexFunc(status.PinnedImages, func(pin v1alpha1.PinnedImage) bool { return pin.Image == image }); i >= 0 {
		return image + "@" + status.PinnedImages[i].Digest, true
	}
	return image, strings.Contains(image, "@")
}

// PulledDigest reads the digest from a container's image ID, whose name may be that of any copy of the image
// on the node. It is empty for an image that was loaded there by hand, which could not be pulled by digest.
func PulledDigest(imageID string) string {
	repository, digest, _ := strings.Cut(imageID, "@")
	if importedImage.MatchString(repository) {
		return ""
	}
	return digest
}

// importedImage is containerd's name for an image from an archive.
var importedImage = regexp.MustCompile(`(^|/)import-\d{4}-\d{2}-\d{2}$`)
