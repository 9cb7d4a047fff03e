// Package plugin is the controller that reports on Plugins, and keeps their releases in status for a day
// when the repository is down.
package plugin

import (
	"context"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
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
		WithOptions(controller.Options{MaxConcurrentReconciles: 2}).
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
	plugin, err := kube.Find[v1alpha1.Plugin](ctx, r.kube, request.Namespace, request.Name)
	if plugin == nil {
		return kube.Outcome(0, err)
	}
	namespace := r.plans.Namespace(plugin.Namespace)
	plan := namespace.Plugins[plugin.Name]
	if plan.UID != plugin.UID || plan.Generation != plugin.Generation || plan.Provisional {
		return reconcile.Result{}, nil
	}
	read := plugin.Status
	plugin.Status = describe(plugin, plan.PluginPlan, namespace.Servers, r.clock.Now())
	if equality.Semantic.DeepEqual(&read, &plugin.Status) {
		return reconcile.Result{}, nil
	}
	if err := r.kube.Status().Update(ctx, plugin); err != nil {
		return kube.Outcome(0, client.IgnoreNotFound(err))
	}
	r.kube.Events.Record(plugin, events(&read, &plugin.Status)...)

	r.mu.Lock()
	defer r.mu.Unlock()
	r.restUntil[request.NamespacedName] = time.Now().Add(time.Duration(len(plan.Servers)) * restPerServer)
	return reconcile.Result{}, nil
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
