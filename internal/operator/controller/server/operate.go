package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/operation"
)

// annotationNudge changes on a pod when its agent has a new lock to stage.
const annotationNudge = "mc.k8s.lex.la/staging"

// operate lets the engine take one step, and does what it decides.
func (p *pass) operate(ctx context.Context) error {
	seen, err := p.observeForEngine(ctx)
	if err != nil {
		return err
	}
	decided := p.decide(seen)
	if err := p.act(ctx, decided); err != nil {
		return err
	}
	p.wakeBy(decided.WakeAt)
	p.pollBy(decided.PollAfter)
	return p.adopt(ctx, decided.Status)
}

func (p *pass) observeForEngine(ctx context.Context) (operation.Observation, error) {
	st := p.status
	seen := operation.Observation{
		Now: p.now, Server: p.server, Timing: p.timing, Pod: p.pod, FaultDetail: status.Diagnosis(st).Message,
		ClaimDeleted: p.claim != nil && p.claim.DeletionTimestamp != nil, SleeperIP: p.sleeperIP,
		Current: p.current, Next: p.next, Restore: p.restoreTo, Planned: p.resolved, Blocked: p.blocked != nil, SlotFree: true,
		ClaimUnusable: p.blocked != nil && (p.blocked.reason == status.ReasonClaimMissing || p.blocked.reason == status.ReasonClaimInUse),
	}
	if st.Soak != nil {
		seen.Timing.Idle = 0 // A canary that slept would prove nothing to its followers.
	}
	var runningErr, setErr, pluginsErr, slotErr error
	if seen.Running, runningErr = p.summary(ctx, p.pod.Revision); isBlocked(runningErr) {
		runningErr = nil
	}
	if status.InStep(st, v1alpha1.StepStopping) {
		var set *appsv1.StatefulSet
		set, setErr = kube.Find[appsv1.StatefulSet](ctx, p.Kube.Live, p.key.Namespace, p.key.Name)
		seen.Switched = set != nil && set.Status.ObservedGeneration >= set.Generation &&
			set.Spec.Template.Annotations[workload.AnnotationRevision] == st.Revisions.Current
	}
	if status.Updating(st) || status.Broken(st) {
		seen.PluginGenerations, pluginsErr = p.pluginGenerations(ctx)
	}
	if !status.Committed(st) && (st.Update != nil || p.next != nil || st.Requests.UpdateUntil != nil || p.pod.Outdated(st)) {
		seen.SlotFree, slotErr = p.slots.free(ctx, p.key)
	}
	return seen, errors.Join(runningErr, setErr, pluginsErr, slotErr)
}

func (p *pass) pluginGenerations(ctx context.Context) (map[string]int64, error) {
	plugins, err := p.plugins(ctx)
	generations := make(map[string]int64, len(plugins))
	for _, plugin := range plugins {
		generations[plugin.Name] = plugin.Generation
	}
	return generations, err
}

// decide makes the decision's call in the background, and decides again if its answer is there.
func (p *pass) decide(seen operation.Observation) operation.Decision {
	decided := operation.Decide(seen)
	call := decided.Call
	if call == nil {
		p.calls.Forget(p.key)
		return decided
	}
	caller := caller{
		podIP: seen.Pod.IP, sleeperIP: seen.SleeperIP, saveTimeout: seen.Timing.Shutdown, namespace: p.key.Namespace, plans: p.Plans,
		login: p.Kube.Login(p.server, cmp.Or(seen.Running, seen.Current).Name, seen.Pod.IP),
	}
	if seen.Answer = p.calls.Poll(p.key, call.ID, call.MaxAge, func(ctx context.Context) operation.Answer { return caller.call(ctx, *call) }); seen.Answer == nil {
		return decided
	}
	if decided = operation.Decide(seen); decided.Call != nil {
		p.pollBy(time.Millisecond) // The answer has led to another call.
	}
	return decided
}

func (p *pass) act(ctx context.Context, decided operation.Decision) error {
	// An operation that is already under way cannot wait for a slot, and is counted all the same.
	if update := decided.Status.Update; update != nil && update.HoldsSlot && !holdsSlot(p.server) && !status.Committed(p.status) && !status.Updating(p.status) {
		if taken, err := p.slots.take(ctx, p.key); err != nil || !taken {
			return cmp.Or(err, kube.ErrStale)
		}
	}
	// A server keeps its place while it takes a last look at its pod.
	p.awaitsSlot = decided.AwaitsSlot || decided.Status.Update != nil && decided.Status.Update.WaitingFor == v1alpha1.WaitConcurrencyLimit
	if decided.Nudge != "" && p.podObject.Annotations[annotationNudge] != decided.Nudge {
		nudged := p.podObject.DeepCopy()
		metav1.SetMetaDataAnnotation(&nudged.ObjectMeta, annotationNudge, decided.Nudge)
		if err := p.Kube.Patch(ctx, nudged, client.MergeFrom(p.podObject)); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("telling the pod of its next lock: %w", err)
		}
	}
	if decided.DeletePod == "" {
		return nil
	}
	if err := p.Kube.Confirm(ctx, p.server); err != nil {
		return err
	}
	// The pod's version is a condition too, since a game that has been started again meanwhile must be left alone.
	exactly := client.Preconditions{UID: &decided.DeletePod, ResourceVersion: &p.podObject.ResourceVersion}
	if err := p.Kube.Delete(ctx, p.podObject, exactly); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("stopping the pod: %w", err)
	}
	return nil
}

// adopt takes over the engine's status. What was true of the old pod must not pass for a verdict on the next.
func (p *pass) adopt(ctx context.Context, decided *v1alpha1.PaperMCServerStatus) (err error) {
	committed := status.InStep(decided, v1alpha1.StepStopping) && !status.InStep(p.status, v1alpha1.StepStopping)
	resumed := p.status.Stopped != "" && decided.Stopped == "" && !p.pod.Exists()
	*p.status = *decided
	switch {
	case committed:
		p.setCondition(v1alpha1.ConditionWorkloadReady, status.Stopping)
		if p.blocked != nil && p.blocked.reason == status.ReasonWorkloadRefused {
			p.setCondition(v1alpha1.ConditionReconciled, status.Unknown(status.ReasonResolving, ""))
		}
	case resumed:
		p.setCondition(v1alpha1.ConditionWorkloadReady, p.pod.Health)
	}
	if p.current.Name != decided.Revisions.Current {
		p.current, err = p.Kube.Summary(ctx, p.server, decided.Revisions.Current)
	}
	return err
}
