// Package async lets a reconcile return at once and be called again: at a time, or when a slow call ends.
package async

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Waker is a controller's source of wake-ups.
type Waker struct {
	clock clock.WithDelayedExecution

	mu     sync.Mutex
	queue  workqueue.TypedRateLimitingInterface[reconcile.Request]
	done   <-chan struct{}
	alarms map[types.NamespacedName]alarm
}

type alarm struct {
	at    time.Time
	timer clock.Timer
}

// New returns a Waker whose alarms follow a clock.
func New(clk clock.WithDelayedExecution) *Waker {
	return &Waker{clock: clk, alarms: map[types.NamespacedName]alarm{}}
}

// Start implements source.Source.
func (w *Waker) Start(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.queue, w.done = queue, ctx.Done()
	return nil
}

// Now asks for a reconcile. Before the controller starts it does nothing, since everything is reconciled then.
func (w *Waker) Now(key types.NamespacedName) {
	w.mu.Lock()
	queue := w.queue
	w.mu.Unlock()
	if queue != nil {
		queue.Add(reconcile.Request{NamespacedName: key})
	}
}

// At replaces an object's alarm. The zero time removes it. Only that object's reconcile may call it.
func (w *Waker) At(key types.NamespacedName, at time.Time) {
	w.mu.Lock()
	old, set := w.alarms[key]
	w.mu.Unlock()

	wait := at.Sub(w.clock.Now())
	if set && old.at.Equal(at) && wait > 0 {
		return
	}
	if set {
		old.timer.Stop()
	}
	var timer clock.Timer
	switch {
	case at.IsZero():
	case wait <= 0:
		w.Now(key)
	default:
		timer = w.clock.AfterFunc(wait, func() { w.Now(key) })
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if timer == nil {
		delete(w.alarms, key)
	} else {
		w.alarms[key] = alarm{at, timer}
	}
}

func (w *Waker) stopped() <-chan struct{} {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.done
}
