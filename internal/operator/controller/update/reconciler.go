// Package update is the controller that takes a server from one revision to the next: stage, gate, warn,
// save, stop, verify. Its state is the server's status, so it can be stopped after any write.
package update

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/async"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/controller/resolver"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

const (
	workers = 8
	// annotationNudge changes on a pod when its agent has a new lock to stage.
	annotationNudge = "mc.k8s.lex.la/staging"
)

// Options is what the controller needs.
type Options struct {
	Kube  *kube.Client
	Plans *resolver.Plans
	Clock clock.WithDelayedExecution
	// MaxConcurrent is how many servers may update at once.
	MaxConcurrent int
}

type reconciler struct {
	Options
	waker *async.Waker
	calls *async.Calls[answer]
	slots *slots
}

// Setup adds the controller to a manager.
func Setup(ctx context.Context, mgr manager.Manager, options Options) error {
	waker := async.New(options.Clock)
	r := &reconciler{
		Options: options, waker: waker, calls: async.NewCalls[answer](waker),
		slots: &slots{servers: options.Kube, limit: options.MaxConcurrent, wake: waker.Now, taken: map[types.NamespacedName]bool{}},
	}
	options.Plans.OnServerChange(waker.Now)
	err := errors.Join(
		mgr.GetFieldIndexer().IndexField(ctx, &v1alpha1.PaperMCServer{}, indexHoldsSlot, slotIndex),
		builder.ControllerManagedBy(mgr).Named("update").
			WithOptions(controller.Options{MaxConcurrentReconciles: workers}).
			For(&v1alpha1.PaperMCServer{}).
			Watches(&corev1.Pod{}, kube.EnqueueServer()).
			Watches(&appsv1.StatefulSet{}, kube.EnqueueServer()).
			WatchesRawSource(waker).
			Complete(options.Kube.Metrics.TimeServers(r)),
	)
	if err != nil {
		return fmt.Errorf("setting up the update controller: %w", err)
	}
	return nil
}

// Reconcile observes one server, decides on one step, and takes it.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	key := request.NamespacedName
	server, err := r.Kube.Server(ctx, key)
	if err != nil {
		return kube.Outcome(0, err)
	}
	if server == nil || !holdsSlot(server, &server.Status) {
		r.slots.release(key)
	}
	if server == nil || server.DeletionTimestamp != nil || server.Status.Revisions.Current == "" {
		r.calls.Forget(key)
		r.waker.At(key, time.Time{})
		return reconcile.Result{}, nil
	}

	seen, pod, err := r.observe(ctx, server)
	if errors.Is(err, kube.ErrRevisionLost) || errors.Is(err, kube.ErrRevisionUnreadable) {
		// The server controller replaces the revision, or reports it. It may get the same name again.
		return reconcile.Result{RequeueAfter: troublePoll}, nil
	} else if err != nil {
		return kube.Outcome(0, err)
	}
	decided := decide(seen)
	if asked := decided.ask; asked == nil {
		r.calls.Forget(key)
	} else {
		interview := r.interview(seen)
		seen.answer = r.calls.Poll(key, asked.id, asked.maxAge, func(ctx context.Context) answer { return interview.ask(ctx, *asked) })
		if seen.answer != nil {
			decided = decide(seen)
		}
	}
	r.waker.At(key, decided.wakeAt)
	return kube.Outcome(decided.pollAfter, r.act(ctx, seen, pod, decided))
}

func (r *reconciler) act(ctx context.Context, seen observation, pod *corev1.Pod, decided decision) error {
	server, key := seen.server, client.ObjectKeyFromObject(seen.server)
	if holdsSlot(server, decided.status) && !holdsSlot(server, &server.Status) {
		if taken, err := r.slots.take(ctx, key); err != nil {
			return err
		} else if !taken {
			return kube.ErrStale
		}
	}
	if status.Get(decided.status.Conditions, v1alpha1.ConditionUpdating).Reason == reasonConcurrencyLimit {
		r.slots.await(key)
	}
	if decided.nudge != "" && pod.Annotations[annotationNudge] != decided.nudge {
		nudged := pod.DeepCopy()
		metav1.SetMetaDataAnnotation(&nudged.ObjectMeta, annotationNudge, decided.nudge)
		if err := r.Kube.Patch(ctx, nudged, client.MergeFrom(pod)); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("telling the pod of its next lock: %w", err)
		}
	}
	if decided.deletePod != "" {
		if err := r.stopPod(ctx, server, pod, decided.deletePod); err != nil {
			return err
		}
	}
	read := server.Status
	server.Status = *decided.status
	return r.Kube.WriteStatus(ctx, server, &read, seen.now)
}

// stopPod deletes one pod with its full grace period. Its version is a condition too, since a game that
// has been started again meanwhile must be left alone.
func (r *reconciler) stopPod(ctx context.Context, server *v1alpha1.PaperMCServer, pod *corev1.Pod, uid types.UID) error {
	if err := r.Kube.Confirm(ctx, server); err != nil {
		return err
	}
	if err := r.Kube.Delete(ctx, pod, client.Preconditions{UID: &uid, ResourceVersion: &pod.ResourceVersion}); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("stopping the pod: %w", err)
	}
	return nil
}
