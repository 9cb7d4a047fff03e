package cache

import (
	"context"
	"errors"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

const (
	// MaxAge is how long an answer serves callers that ask for nothing fresher.
	MaxAge = time.Hour
	// unusedAge outlasts a weekly checkCron, so that an entry is still there when its repository is down.
	unusedAge     = 8 * 24 * time.Hour
	firstRetry    = 10 * time.Second
	lastRetry     = 30 * time.Minute
	notFoundRetry = 5 * time.Minute
)

// State is how a look-up stands.
type State struct {
	// Pending is true while an answer as fresh as the caller needs is on its way.
	Pending bool
	// PendingSince is when that answer was asked for.
	PendingSince time.Time
	// FetchedAt is when the value was fetched. It is zero if there is none.
	FetchedAt time.Time
	// Err is why the last attempt failed. An earlier value stays.
	Err error
}

// Known reports whether the look-up has a value, however old.
func (s State) Known() bool { return !s.FetchedAt.IsZero() }

// entry is one cached answer. All of it is guarded by the Cache's mutex.
type entry[V any] struct {
	value     V
	fetchedAt time.Time
	err       error
	// askedAt is when the last finished attempt began: an answer is no fresher than its request.
	askedAt  time.Time
	failures int
	retryAt  time.Time
	usedAt   time.Time
	// flight is the attempt under way, or nil.
	flight *flight
	// readers are the views that the next change makes stale, one for each Reader.
	readers map[*Reader]*View
}

type flight struct {
	startedAt time.Time
	// blamed are told if the attempt fails.
	blamed map[Asker]struct{}
}

// table holds one kind of answer.
type table[K comparable, V any] map[K]*entry[V]

// request is a look-up, and how to answer it if the table cannot.
type request[V any] struct {
	asker  Asker
	source release.Source
	// ageless answers do not expire by time, only by the asker's FreshAfter.
	ageless bool
	fetch   func(context.Context) (V, error)
}

func (t table[K, V]) lookUp(view *View, key K, q request[V]) (V, State) {
	c := view.reader.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	e := t[key]
	if e == nil {
		e = &entry[V]{readers: map[*Reader]*View{}}
		t[key] = e
	}
	now := c.clock.Now()
	e.usedAt, e.readers[view.reader] = now, view

	pending := e.tooOld(q, now)
	if e.flight == nil && (pending || (e.err != nil && !now.Before(e.retryAt))) {
		e.start(c, q, now)
	}
	state := State{Pending: pending, FetchedAt: e.fetchedAt, Err: e.err}
	switch {
	case e.flight != nil:
		e.flight.blamed[Asker{Namespace: q.asker.Namespace, Plugin: q.asker.Plugin}] = struct{}{}
		if pending {
			state.PendingSince = e.flight.startedAt
		}
	case e.err != nil:
		view.retryAt = schedule.Earliest(view.retryAt, e.retryAt)
	case !q.ageless:
		view.expiresAt = schedule.Earliest(view.expiresAt, e.askedAt.Add(MaxAge))
	}
	return e.value, state
}

func (e *entry[V]) tooOld(q request[V], now time.Time) bool {
	switch {
	case e.askedAt.IsZero():
		return true
	case e.askedAt.Before(q.asker.FreshAfter) && !q.asker.FreshAfter.After(now):
		// A FreshAfter in the future is ignored, since every answer would be too old for it.
		return true
	}
	return !q.ageless && e.err == nil && now.Sub(e.askedAt) >= MaxAge
}

func (e *entry[V]) start(c *Cache, q request[V], now time.Time) {
	e.flight = &flight{startedAt: now, blamed: map[Asker]struct{}{}}
	go func() {
		value, err := q.fetch(c.ctx)
		if c.ctx.Err() != nil {
			return
		}
		c.mu.Lock()
		finished, readers := e.flight, e.readers
		e.record(value, err, c.clock.Now())
		for _, view := range readers {
			view.stale.Store(true)
		}
		c.mu.Unlock()

		if err != nil {
			c.blame(finished.blamed, q.source)
		}
		for reader := range readers {
			reader.changed()
		}
	}()
}

func (e *entry[V]) record(value V, err error, now time.Time) {
	e.askedAt, e.err = e.flight.startedAt, err
	e.flight, e.readers = nil, map[*Reader]*View{}
	if err == nil {
		e.value, e.fetchedAt, e.failures = value, now, 0
		return
	}
	e.retryAt = now.Add(backOff(err, e.failures))
	if limited, ok := errors.AsType[*fetch.Error](err); ok && limited.RetryAt.After(e.retryAt) {
		e.retryAt = schedule.Earliest(limited.RetryAt, now.Add(MaxAge))
	}
	e.failures++
}

// backOff doubles with each failure. A missing project is most often a typo, which no retry mends.
// It is a function of the count, unlike the back-off libraries, because an entry has no loop or timer.
func backOff(err error, failures int) time.Duration {
	const doublings = 8
	if IsNotFound(err) {
		return notFoundRetry << min(failures, doublings)
	}
	return min(firstRetry<<min(failures, doublings), lastRetry)
}

func (t table[K, V]) dropUnused(now time.Time) {
	for key, e := range t {
		if e.flight == nil && now.Sub(e.usedAt) > unusedAge {
			for _, view := range e.readers {
				view.stale.Store(true)
			}
			delete(t, key)
		}
	}
}
