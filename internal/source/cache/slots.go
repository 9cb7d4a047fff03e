package cache

import (
	"context"
	"net/url"
	"sync"
)

// The limit for one host is well below the total, so that a host that hangs leaves room for the others.
const (
	maxDownloads        = 16
	maxDownloadsPerHost = 4
)

// slots bounds the downloads that run at once.
type slots struct {
	mu     sync.Mutex
	total  int
	byHost map[string]int
	// freed is closed, and replaced, whenever a download ends.
	freed chan struct{}
}

func newSlots() *slots {
	return &slots{byHost: map[string]int{}, freed: make(chan struct{})}
}

// take waits until a download from an address may begin, and returns what to call when it has ended.
func (s *slots) take(ctx context.Context, address string) (done func(), err error) {
	var host string
	if parsed, err := url.Parse(address); err == nil {
		host = parsed.Host
	}
	for {
		freed, ok := s.tryTake(host)
		if ok {
			return func() { s.give(host) }, nil
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (s *slots) tryTake(host string) (freed <-chan struct{}, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.total >= maxDownloads || s.byHost[host] >= maxDownloadsPerHost {
		return s.freed, false
	}
	s.total++
	s.byHost[host]++
	return nil, true
}

func (s *slots) give(host string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.total--
	if s.byHost[host]--; s.byHost[host] == 0 {
		delete(s.byHost, host)
	}
	close(s.freed)
	s.freed = make(chan struct{})
}
