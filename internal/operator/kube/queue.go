package kube

import (
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"mc.k8s.lex.la/minecraft-operator/internal/core/fair"
)

// FairWorkers are the options of a controller whose workers serve the namespaces in turn, so that an object
// never waits for all those of a larger namespace.
func FairWorkers(workers int) controller.Options {
	return controller.Options{MaxConcurrentReconciles: workers, NewQueue: newFairQueue}
}

func newFairQueue(name string, limiter workqueue.TypedRateLimiter[reconcile.Request]) workqueue.TypedRateLimitingInterface[reconcile.Request] {
	ready := workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[reconcile.Request]{Name: name, Queue: &requests{}})
	delayed := workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[reconcile.Request]{Name: name, Queue: ready})
	return workqueue.NewTypedRateLimitingQueueWithConfig(limiter, workqueue.TypedRateLimitingQueueConfig[reconcile.Request]{DelayingQueue: delayed})
}

// requests is the order within a work queue, which does the locking.
type requests struct{ fair.Queue[reconcile.Request] }

func (r *requests) Push(request reconcile.Request) { r.Queue.Push(request.Namespace, request) }

func (r *requests) Touch(reconcile.Request) {}
