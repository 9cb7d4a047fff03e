package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/podclient"
)

// annotationInspects says which claim and which generation of the spec an inspection pod was made for.
const annotationInspects = "mc.k8s.lex.la/inspects"

// inspection is what a volume holds.
type inspection struct {
	world  agentapi.World
	survey agentapi.Survey
	// unmanagedJars and unmanagedPlugins are as in status.
	unmanagedJars, unmanagedPlugins []string
	// lock is nil unless this operator has run a server on the volume.
	lock *lock.Sealed
	err  error
}

// inspect reads a world that the server did not make, so that its first lock can keep the world's version.
func (p *pass) inspect(ctx context.Context) error {
	inputs, err := p.contents(ctx)
	if err != nil {
		return err
	}
	pod, err := p.inspectionPod(ctx)
	if err != nil {
		return err
	}
	reading := blockedBy(status.ReasonInspecting, "Reading the world on claim %s with pod %s.", p.claim.Name, workload.InspectionPodName(p.key.Name))
	if pod == nil {
		return reading
	}
	if pod.Status.Phase != corev1.PodRunning || pod.Status.PodIP == "" {
		if stuck := status.StuckContainer(pod); stuck.IsFalse() {
			reading.message += " " + stuck.Message
		} else if source := p.claim.Spec.DataSourceRef; source != nil && p.claim.Status.Phase != corev1.ClaimBound {
			reading.message += fmt.Sprintf(" The claim waits to be filled from %s %s. If that lasts, see its events.", source.Kind, source.Name)
		}
		return reading
	}
	location := inputs.Location()
	found := p.inspections.Poll(p.key, string(pod.UID)+location.Query().Encode(), retrySoon, func(ctx context.Context) inspection {
		return readVolume(ctx, pod.Status.PodIP, location)
	})
	if found == nil {
		if before := status.Get(p.status.Conditions, v1alpha1.ConditionReconciled); before.Reason == status.ReasonWorldUnreadable || before.Reason == status.ReasonWorldMissing {
			return blockedBy(before.Reason, "%s", before.Message)
		}
		return reading
	}
	if found.err != nil {
		return reading.retry(retrySoon)
	}
	return p.adoptWorld(ctx, found)
}

func (p *pass) adoptWorld(ctx context.Context, found *inspection) error {
	var world string
	if found.world.Minecraft != "" || found.world.Unreadable != "" {
		minecraft, err := version.ParseMinecraft(found.world.Minecraft)
		if err != nil {
			return blockedBy(status.ReasonWorldUnreadable, "The world on claim %s cannot be read (%s), so no Minecraft version is safe for it: repair level.dat, or restore it from level.dat_old.",
				p.claim.Name, cmp.Or(found.world.Unreadable, err.Error())).retry(retryLater)
		}
		world = minecraft.String()
	} else if missing := p.missingWorld(found); missing != nil {
		return missing.retry(retrySoon)
	}
	p.status.WorldVersion, p.status.UnmanagedJars, p.status.UnmanagedPlugins = world, found.unmanagedJars, found.unmanagedPlugins
	// A lock for another version belongs to another world. The plugins' data outlives a world that was given up.
	if found.lock != nil && (world == found.lock.Minecraft || world == "" && p.hadWorld(found)) {
		if err := p.resumeLock(ctx, found.lock); p.current == nil {
			return err
		}
	} else if world != "" && found.world.Build > 0 {
		p.status.CurrentPaperVersion = world + "-build-" + strconv.Itoa(found.world.Build)
	}
	p.status.InspectedClaim = p.claim.UID
	return p.endInspection(ctx)
}

func readVolume(ctx context.Context, podIP string, location agentapi.Location) inspection {
	report, err := podclient.ReportOn(ctx, podIP, location)
	if err != nil {
		return inspection{err: err}
	}
	recorded, err := podclient.Lock(ctx, podIP)
	if errors.Is(err, podclient.ErrNoLock) {
		err = nil
	}
	return inspection{
		world: report.World, survey: report.Survey, unmanagedJars: report.UnmanagedJars, unmanagedPlugins: report.UnmanagedPlugins,
		lock: recorded, err: err,
	}
}

// inspectionPod returns the pod that reads the present claim, or nil while one is being made.
func (p *pass) inspectionPod(ctx context.Context) (*corev1.Pod, error) {
	subject := fmt.Sprintf("%s/%d", p.claim.UID, p.server.Generation)
	pod, err := kube.Find[corev1.Pod](ctx, p.Kube, p.key.Namespace, workload.InspectionPodName(p.key.Name))
	switch {
	case err != nil:
		return nil, err
	case pod != nil && (pod.Annotations[annotationInspects] != subject || pod.Status.Phase == corev1.PodFailed || pod.DeletionTimestamp != nil):
		return nil, p.endInspection(ctx)
	case pod != nil:
		return pod, nil
	}
	if err := p.checkClaimFree(ctx, workload.InspectionPodName(p.key.Name)); err != nil {
		return nil, err
	}
	if pod, err = workload.InspectionPod(p.server, p.Environment); err != nil {
		return nil, blockedBy(status.ReasonInvalidSpec, "%v", err)
	}
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, annotationInspects, subject)
	return nil, refusal(status.ReasonObjectRefused, client.IgnoreAlreadyExists(p.Kube.Create(ctx, pod)))
}

func (p *pass) endInspection(ctx context.Context) error {
	pod, err := kube.Find[corev1.Pod](ctx, p.Kube, p.key.Namespace, workload.InspectionPodName(p.key.Name))
	if pod == nil || pod.DeletionTimestamp != nil || !workload.MadeFor(pod, p.key.Name) {
		return err
	}
	p.inspections.Forget(p.key)
	return kube.DeleteExactly(ctx, p.Kube, pod)
}
