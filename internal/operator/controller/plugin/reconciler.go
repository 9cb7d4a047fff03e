// Package plugin is the controller that reports on Plugins, and keeps their releases in status for the day
// when the repository is down.
package plugin

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/async"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/controller/resolver"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// restPerServer spaces the writes of a Plugin with many servers. Its status is large, and would otherwise
// be written again for each of them that moves.
const restPerServer = 10 * time.Millisecond

const workers = 4

type reconciler struct {
	kube  *kube.Client
	plans *resolver.Plans
	clock clock.PassiveClock

	mu        sync.Mutex
	restUntil map[types.NamespacedName]time.Time
}

// Setup adds the controller to a manager.
func Setup(mgr manager.Manager, objects *kube.Client, planned *resolver.Plans, clk clock.WithDelayedExecution) error {
	waker := async.New(clk)
	planned.OnPluginChange(waker.Now)
	err := builder.ControllerManagedBy(mgr).Named("plugin").
		WithOptions(kube.FairWorkers(workers)).
		For(&v1alpha1.Plugin{}).
		WatchesRawSource(waker).
		Complete(objects.Metrics.TimePlugins(&reconciler{kube: objects, plans: planned, clock: clk, restUntil: map[types.NamespacedName]time.Time{}}))
	if err != nil {
		return fmt.Errorf("setting up the plugin controller: %w", err)
	}
	return nil
}

// Reconcile writes one Plugin's part of its namespace's plan into its status.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	if rest := r.rest(request.NamespacedName); rest > 0 {
		return reconcile.Result{RequeueAfter: rest}, nil
	}
	plugin, err := r.kube.Plugin(ctx, request.NamespacedName)
	if plugin == nil {
		return kube.Outcome(0, err)
	}
	namespace := r.plans.Namespace(plugin.Namespace)
	plan := namespace.Plugins[plugin.Name]
	if plan.UID != plugin.UID || plan.Generation != plugin.Generation || plan.Provisional || awaitsServers(plugin, plan.PluginPlan, namespace.Servers) {
		return reconcile.Result{}, nil
	}
	described := describe(plugin, plan.PluginPlan, namespace.Servers, r.clock.Now())
	if equality.Semantic.DeepEqual(&plugin.Status, &described) {
		return reconcile.Result{}, nil
	}
	if err := r.write(ctx, plugin, &described); err != nil {
		return kube.Outcome(0, err)
	}
	if len(plan.Servers) > 1 {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.restUntil[request.NamespacedName] = time.Now().Add(time.Duration(len(plan.Servers)) * restPerServer)
	}
	return reconcile.Result{}, nil
}

func (r *reconciler) write(ctx context.Context, cached *v1alpha1.Plugin, described *v1alpha1.PluginStatus) error {
	stored := &cached.Status.ReleaseCache
	if len(stored.AvailableVersions)+len(stored.LinkedProjects) > 0 {
		live, err := kube.Find[v1alpha1.Plugin](ctx, r.kube.Live, cached.Namespace, cached.Name)
		if live == nil || live.ResourceVersion != cached.ResourceVersion {
			return cmp.Or(err, kube.ErrStale)
		}
		stored = &live.Status.ReleaseCache
	}
	// The answer is decoded into what is sent, so that must share nothing.
	written := &v1alpha1.Plugin{ObjectMeta: *cached.ObjectMeta.DeepCopy(), Spec: *cached.Spec.DeepCopy(), Status: *described.DeepCopy()}
	dateReleases(&written.Status.ReleaseCache, stored)
	if err := r.kube.UpdateStatus(ctx, written); err != nil {
		return err
	}
	r.kube.Events.Record(written, events(&cached.Status, described)...)
	return nil
}

// rest returns how long a Plugin is still to be left alone.
func (r *reconciler) rest(key types.NamespacedName) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	rest := time.Until(r.restUntil[key])
	if rest <= 0 {
		delete(r.restUntil, key)
	}
	return rest
}
