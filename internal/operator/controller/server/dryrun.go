package server

import (
	"context"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/internal/desired/revision"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// dryRun has the API server try a changed pod now, so that it cannot refuse that once the old one has stopped.
// A StatefulSet alone would not do: Pod Security, limits and most policies look only at pods.
func (p *pass) dryRun(ctx context.Context, built *revision.Revision) error {
	if built.SamePod(p.current) {
		return nil
	}
	const name = "dry-run-"
	set := workload.StatefulSet(p.server, built.Name, &built.Pod, 1)
	pod := &corev1.Pod{ObjectMeta: *set.Spec.Template.ObjectMeta.DeepCopy(), Spec: *set.Spec.Template.Spec.DeepCopy()}
	set.Name, set.GenerateName, pod.Namespace, pod.GenerateName = "", name, p.key.Namespace, name
	if err := p.Kube.Create(ctx, set, client.DryRunAll); err != nil {
		return err
	}
	refusal := p.Kube.Create(ctx, pod, client.DryRunAll)
	if refusal == nil || !exceededQuota.MatchString(refusal.Error()) {
		return refusal
	}
	running, err := kube.Pod(ctx, p.Kube.Live, p.server)
	if err == nil && !fitsInPlaceOf(running, refusal.Error()) {
		return refusal
	}
	return err
}

// A quota counts the dry run's pod on top of the one that it will replace. Only its message says by how much.
var exceededQuota = regexp.MustCompile(`exceeded quota: \S+, requested: (\S+), used: (\S+), limited: (\S+)`)

// fitsInPlaceOf reports whether a pod that a quota has refused would be let in once a running one, which may be nil, has gone.
func fitsInPlaceOf(running *corev1.Pod, message string) bool {
	lists := exceededQuota.FindStringSubmatch(message)
	requested, used, limited := quantities(lists[1]), quantities(lists[2]), quantities(lists[3])
	for name, total := range requested {
		total.Add(used[name])
		total.Sub(usageOf(running, string(name)))
		if total.Cmp(limited[name]) > 0 {
			return false
		}
	}
	return true
}

func quantities(list string) corev1.ResourceList {
	parsed := corev1.ResourceList{}
	for item := range strings.SplitSeq(list, ",") {
		name, amount, _ := strings.Cut(item, "=")
		parsed[corev1.ResourceName(name)], _ = resource.ParseQuantity(amount)
	}
	return parsed
}

func usageOf(pod *corev1.Pod, name string) resource.Quantity {
	if pod == nil {
		return resource.Quantity{}
	}
	if name == "pods" || name == "count/pods" {
		return resource.MustParse("1")
	}
	if limited, found := strings.CutPrefix(name, "limits."); found {
		return resourcehelper.PodLimits(pod, resourcehelper.PodResourcesOptions{})[corev1.ResourceName(limited)]
	}
	return resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})[corev1.ResourceName(strings.TrimPrefix(name, "requests."))]
}
