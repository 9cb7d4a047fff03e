package fair

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// Limits say how many slots may be held at once.
type Limits struct {
	// Total is for all namespaces together.
	Total int
	// Reserved of the total are only for namespaces that hold none.
	Reserved int
	// PerNamespace is for one namespace, and PerTarget for its work on one target, such as a host. A target that
	// hangs thus leaves the namespace room for others.
	PerNamespace, PerTarget int
}

// Slots is a semaphore that serves first the namespace that holds the fewest, and then the one that has had
// the fewest since it last had nothing to do. It is safe for concurrent use.
type Slots struct {
	limits Limits

	mu       sync.Mutex
	held     int
	arrivals int
	// accounts has an entry for each namespace that holds a slot or waits for one.
	accounts map[string]*account
}

type account struct {
	namespace string
	// targets has an entry for each slot that is held.
	targets []string
	served  int
	waiting []*waiter
}

type waiter struct {
	target  string
	arrival int
	// accounts are those that it waits in. Whichever gets a slot first is charged for it.
	accounts []*account
	granted  chan *account
}

// NewSlots returns slots that are all free.
func NewSlots(limits Limits) *Slots {
	return &Slots{limits: limits, accounts: map[string]*account{}}
}

// Take waits for a slot on behalf of the context's party, and returns what gives it back.
func (s *Slots) Take(ctx context.Context, target string) (release func(), err error) {
	party, w := partyOf(ctx), &waiter{target: target, granted: make(chan *account, 1)}
	for {
		namespaces, grown := party.watch()
		s.enqueue(w, namespaces)
		select {
		case charged := <-w.granted:
			return func() { s.release(charged, target) }, nil
		case <-ctx.Done():
			if charged := s.abandon(w); charged != nil {
				s.release(charged, target)
			}
			return nil, ctx.Err()
		case <-grown:
		}
	}
}

func (s *Slots) enqueue(w *waiter, namespaces []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(w.granted) > 0 {
		return
	}
	s.arrivals++
	w.arrival = cmp.Or(w.arrival, s.arrivals)
	for _, namespace := range namespaces[len(w.accounts):] {
		a := s.accounts[namespace]
		if a == nil {
			a = &account{namespace: namespace}
			s.accounts[namespace] = a
		}
		a.waiting, w.accounts = append(a.waiting, w), append(w.accounts, a)
	}
	s.grant()
}

// abandon ends a wait, and returns the account that was charged if it has been granted meanwhile.
func (s *Slots) abandon(w *waiter) *account {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(w.granted) > 0 {
		return <-w.granted
	}
	s.dequeue(w)
	return nil
}

func (s *Slots) release(a *account, target string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.Index(a.targets, target)
	a.targets, s.held = slices.Delete(a.targets, i, i+1), s.held-1
	s.closeIfIdle(a)
	s.grant()
}

func (s *Slots) grant() {
	for s.held < s.limits.Total {
		var best *account
		var next *waiter
		for _, a := range s.accounts {
			w := s.firstWithRoom(a)
			if w != nil && (best == nil || cmp.Or(len(a.targets)-len(best.targets), a.served-best.served, w.arrival-next.arrival) < 0) {
				best, next = a, w
			}
		}
		if best == nil {
			return
		}
		best.targets, best.served, s.held = append(best.targets, next.target), best.served+1, s.held+1
		s.dequeue(next)
		next.granted <- best
	}
}

func (s *Slots) firstWithRoom(a *account) *waiter {
	if held := len(a.targets); held >= s.limits.PerNamespace || held > 0 && s.held >= s.limits.Total-s.limits.Reserved {
		return nil
	}
	for _, w := range a.waiting {
		if count(a.targets, w.target) < s.limits.PerTarget {
			return w
		}
	}
	return nil
}

func (s *Slots) dequeue(w *waiter) {
	for _, a := range w.accounts {
		i := slices.Index(a.waiting, w)
		a.waiting = slices.Delete(a.waiting, i, i+1)
		s.closeIfIdle(a)
	}
}

func (s *Slots) closeIfIdle(a *account) {
	if len(a.targets)+len(a.waiting) == 0 {
		delete(s.accounts, a.namespace)
	}
}

func count(list []string, item string) (n int) {
	for _, other := range list {
		if other == item {
			n++
		}
	}
	return n
}
