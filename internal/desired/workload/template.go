package workload

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	strictjson "sigs.k8s.io/json"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// overlay is a user's podTemplate.
type overlay struct {
	corev1.PodTemplateSpec
	// raw keeps the nulls, with which a user takes one of our settings away.
	raw []byte
	// gameName is what the user calls the game container.
	gameName string
}

func parseOverlay(template *runtime.RawExtension) (overlay, error) {
	parsed := overlay{gameName: GameContainer}
	if template == nil || len(template.Raw) == 0 {
		return parsed, nil
	}
	if err := checkTemplateLimits(template.Raw); err != nil {
		return parsed, err
	}
	parsed.raw = template.Raw
	unknown, err := strictjson.UnmarshalStrict(template.Raw, &parsed.PodTemplateSpec)
	if err = errors.Join(append(unknown, err)...); err != nil {
		return parsed, notATemplate(err)
	}
	if containers := parsed.Spec.Containers; len(containers) == 1 {
		parsed.gameName = containers[0].Name
	}
	return parsed, nil
}

func notATemplate(cause error) error {
	return fmt.Errorf("is not a pod template (%w): see `kubectl explain podtemplate.template`", cause)
}

// UserPod returns what a podTemplate says of the pod, within the limits on its size. One that cannot be read says nothing.
func UserPod(template *runtime.RawExtension) *corev1.PodSpec {
	parsed, err := parseOverlay(template)
	if err != nil {
		return &corev1.PodSpec{}
	}
	return &parsed.Spec
}

// game returns the user's settings for the game container.
func (o *overlay) game() corev1.Container {
	if game := container(o.Spec.Containers, o.gameName); game != nil {
		return *game
	}
	return corev1.Container{}
}

// applyTo merges the overlay over ours.
func (o *overlay) applyTo(ours corev1.PodTemplateSpec) (corev1.PodTemplateSpec, error) {
	if o.raw == nil {
		return ours, nil
	}
	var merged corev1.PodTemplateSpec
	ours.Spec.Containers[0].Name = o.gameName // containers merge by name
	base, err := json.Marshal(ours)
	if err != nil {
		return merged, fmt.Errorf("encoding the pod: %w", err)
	}
	patched, err := strategicpatch.StrategicMergePatch(base, o.raw, merged)
	if err == nil {
		err = json.Unmarshal(patched, &merged)
	}
	if err != nil {
		return merged, fmt.Errorf("cannot be merged (%w): give each list entry its name, port or mount path", err)
	}
	spec := &merged.Spec
	game := container(spec.Containers, o.gameName)
	if game == nil || container(spec.InitContainers, InstallContainer) == nil || len(spec.Volumes) < len(ours.Spec.Volumes) {
		return merged, errors.New("removes the operator's containers or volumes: leave the null out")
	}
	game.Name = GameContainer
	// A merge reorders lists. The user's init containers may prepare the volume, so they run before ours.
	order := map[string]int{GameContainer: -1, InstallContainer: 1, AgentContainer: 2}
	byOrder := func(a, b corev1.Container) int { return order[a.Name] - order[b.Name] }
	slices.SortStableFunc(spec.Containers, byOrder)
	slices.SortStableFunc(spec.InitContainers, byOrder)
	return merged, nil
}

func container(containers []corev1.Container, name string) *corev1.Container {
	for i := range containers {
		if containers[i].Name == name {
			return &containers[i]
		}
	}
	return nil
}

// HasOwnImage reports whether a podTemplate chooses the game's image.
func HasOwnImage(template *runtime.RawExtension) bool {
	parsed, err := parseOverlay(template)
	return err == nil && parsed.game().Image != ""
}

// CheckPodTemplate refuses a podTemplate that is malformed, or that would break one of the operator's promises.
func CheckPodTemplate(template *runtime.RawExtension) error {
	parsed, err := parseOverlay(template)
	if err != nil {
		return err
	}
	return errors.Join(parsed.checkPod(), parsed.checkContainers(), parsed.checkGame())
}

func (o *overlay) checkPod() error {
	for _, label := range []string{v1alpha1.LabelServer, v1alpha1.LabelComponent, v1alpha1.LabelManagedBy} {
		if _, set := o.Labels[label]; set {
			return fmt.Errorf("metadata.labels: the operator finds its pod by %s: remove it", label)
		}
	}
	for _, volume := range o.Spec.Volumes {
		if slices.Contains([]string{dataVolume, tmpVolume, revisionVolume, stagingVolume, holdVolume, lentVolume, repositoryVolume, scratchVolume}, volume.Name) {
			return fmt.Errorf("spec.volumes: %q is one of the operator's: choose another name (the world's volume is set in storage)", volume.Name)
		}
		if volume.Projected != nil && slices.ContainsFunc(volume.Projected.Sources, isCredential) {
			return fmt.Errorf("spec.volumes: %q projects a serviceAccountToken or podCertificate, which plugins could read: remove that source", volume.Name)
		}
	}
	switch spec := o.Spec; {
	case spec.AutomountServiceAccountToken != nil && *spec.AutomountServiceAccountToken:
		return errors.New("spec.automountServiceAccountToken: plugins could read the token: remove it")
	case spec.ShareProcessNamespace != nil && *spec.ShareProcessNamespace:
		return errors.New("spec.shareProcessNamespace: plugins could read the agent's credentials: remove it")
	case spec.TerminationGracePeriodSeconds != nil:
		return errors.New("spec.terminationGracePeriodSeconds: set gracefulShutdown.timeout instead")
	}
	return nil
}

// isCredential reports whether the kubelet would fill a source with proof of the pod's identity.
func isCredential(source corev1.VolumeProjection) bool {
	return source.ServiceAccountToken != nil || source.PodCertificate != nil
}

func (o *overlay) checkContainers() error {
	for _, c := range o.Spec.Containers {
		if c.Name == InstallContainer || c.Name == AgentContainer {
			return fmt.Errorf("spec.containers: %q is an init container: move it to spec.initContainers, or rename it", c.Name)
		}
	}
	for _, c := range slices.Concat(o.Spec.InitContainers, o.Spec.Containers) {
		if c.Name == "" {
			return fmt.Errorf("a container has no name: call the game's %q", GameContainer)
		}
		for _, mount := range c.VolumeMounts {
			if mount.Name == revisionVolume || mount.Name == stagingVolume {
				return fmt.Errorf("container %q: the volume %q holds credentials and is the agent's alone: remove the mount", c.Name, mount.Name)
			}
		}
	}
	return nil
}

func (o *overlay) checkGame() error {
	game := o.game()
	if len(game.Command)+len(game.Args) > 0 || game.WorkingDir != "" {
		return fmt.Errorf("container %q is the game's, which must run java itself to save when stopped: "+
			"put flags in jvm.args, or, if this is a sidecar, list a container named %q beside it", game.Name, GameContainer)
	}
	return nil
}
