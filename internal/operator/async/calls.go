package async

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

// Calls runs at most one slow call per object in the background, and wakes the object when it ends.
// A call is lost with the process, so it must be safe to repeat.
type Calls[T any] struct {
	waker *Waker

	mu    sync.Mutex
	calls map[types.NamespacedName]*call[T]
}

type call[T any] struct {
	id     string
	cancel context.CancelFunc
	ended  time.Time
	answer T
	// delivered is false until the answer has been returned once, so that a long queue cannot outlast every answer.
	delivered bool
}

// NewCalls returns an empty set of calls.
func NewCalls[T any](waker *Waker) *Calls[T] {
	return &Calls[T]{waker: waker, calls: map[types.NamespacedName]*call[T]{}}
}

// Poll returns the answer to the call with an ID, if there is one younger than maxAge. Otherwise it makes sure that
// the call is under way, and returns nil. A new ID cancels the call before.
func (c *Calls[T]) Poll(key types.NamespacedName, id string, maxAge time.Duration, run func(context.Context) T) *T {
	c.mu.Lock()
	defer c.mu.Unlock()
	if last := c.calls[key]; last != nil {
		switch {
		case last.id != id:
			last.cancel()
		case last.ended.IsZero():
			return nil
		case !last.delivered || time.Since(last.ended) < maxAge:
			last.delivered = true
			return &last.answer
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	next := &call[T]{id: id, cancel: cancel}
	c.calls[key] = next
	go func() {
		select {
		case <-c.waker.stopped():
			cancel()
		case <-ctx.Done():
		}
	}()
	go func() {
		defer cancel()
		answer := run(ctx)
		c.mu.Lock()
		next.answer, next.ended = answer, time.Now()
		c.mu.Unlock()
		c.waker.Now(key)
	}()
	return nil
}

// Forget cancels an object's call and drops its answer.
func (c *Calls[T]) Forget(key types.NamespacedName) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if last := c.calls[key]; last != nil {
		last.cancel()
		delete(c.calls, key)
	}
}
