package fair

import (
	"context"
	"slices"
	"sync"
)

// Party is the namespaces that wait for one piece of work. It can grow while the work waits for a slot, so
// that nobody is held up by having joined what a busy namespace began. It is safe for concurrent use.
type Party struct {
	mu         sync.Mutex
	namespaces []string
	// grown is closed when a namespace joins. It is nil while nobody listens.
	grown chan struct{}
}

type partyKey struct{}

// WithParty returns a context whose work is done for a party.
func WithParty(ctx context.Context, party *Party) context.Context {
	return context.WithValue(ctx, partyKey{}, party)
}

// WithNamespace returns a context whose work is done for one namespace.
func WithNamespace(ctx context.Context, namespace string) context.Context {
	return WithParty(ctx, &Party{namespaces: []string{namespace}})
}

// Namespaces returns those that a context's work is done for. Work for nobody counts as one namespace with no name.
func Namespaces(ctx context.Context) []string {
	namespaces, _ := partyOf(ctx).watch()
	return namespaces
}

func partyOf(ctx context.Context) *Party {
	if party, ok := ctx.Value(partyKey{}).(*Party); ok {
		return party
	}
	return &Party{namespaces: []string{""}}
}

// Join adds a namespace.
func (p *Party) Join(namespace string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if slices.Contains(p.namespaces, namespace) {
		return
	}
	p.namespaces = append(p.namespaces, namespace)
	if p.grown != nil {
		close(p.grown)
		p.grown = nil
	}
}

// watch returns the namespaces in the order that they joined, and a channel that is closed when there are more.
func (p *Party) watch() ([]string, <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.grown == nil {
		p.grown = make(chan struct{})
	}
	return slices.Clip(p.namespaces), p.grown
}
