package fetch

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/fair"
)

// The last fifth of a quota is kept from a namespace that has spent half of it.
const reservedPart, greedyPart = 5, 2

// quota is what a server has said of its present window, as GitHub and Modrinth do with each reply, and who has spent it.
type quota struct {
	mu               sync.Mutex
	limit, remaining int
	resets           time.Time
	spent            map[string]int
}

func (s *Service) quotaOf(r Request) *quota {
	q, known := s.quotas.Get(payerOf(r))
	if !known {
		q = &quota{spent: map[string]int{}}
		s.quotas.Put(payerOf(r), q, 1)
	}
	return q
}

// spend charges a request to the namespace that has spent least among those that it is for. It returns the end of
// the window instead if what is left is not for them.
func (q *quota) spend(ctx context.Context, now time.Time) (refusedUntil time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.limit > 0 && !now.Before(q.resets) {
		q.limit = 0
		clear(q.spent)
	}
	namespace := slices.MinFunc(fair.Namespaces(ctx), func(a, b string) int { return q.spent[a] - q.spent[b] })
	if q.limit > 0 && q.remaining <= q.limit/reservedPart && q.spent[namespace] >= q.limit/greedyPart {
		return q.resets
	}
	q.spent[namespace]++
	q.remaining--
	return time.Time{}
}

// learn takes a reply's word for what is left. A server that gives none has no quota to share out.
func (q *quota) learn(header http.Header, now time.Time) {
	limit, limitErr := strconv.Atoi(header.Get("X-Ratelimit-Limit"))
	remaining, remainingErr := strconv.Atoi(header.Get("X-Ratelimit-Remaining"))
	reset, resets := timeUntil(header.Get("X-Ratelimit-Reset"), now)
	q.mu.Lock()
	defer q.mu.Unlock()
	if limitErr == nil && remainingErr == nil && resets {
		q.limit, q.remaining, q.resets = limit, remaining, now.Add(min(reset, maxPause))
	} else if q.limit == 0 {
		clear(q.spent)
	}
}

func shareUsedUp(address string, until time.Time) *Error {
	err := failure(ErrUnavailable, address, "this namespace has used up its share of the rate limit")
	err.RetryAt = until
	return err
}
