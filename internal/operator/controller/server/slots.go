package server

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

const indexHoldsSlot = "holdsSlot"

// slots bounds how many servers update at once. The statuses say who holds one, which survives a restart;
// taken covers the moment before the cache has seen a status.
type slots struct {
	servers client.Reader
	limit   int
	wake    func(types.NamespacedName)

	mu    sync.Mutex
	taken map[types.NamespacedName]bool
	queue []types.NamespacedName
}

func holdsSlot(server *v1alpha1.PaperMCServer) bool {
	return server.Status.Update != nil && server.Status.Update.HoldsSlot && server.DeletionTimestamp == nil
}

func slotIndex(object client.Object) []string {
	if server, ok := object.(*v1alpha1.PaperMCServer); ok && holdsSlot(server) {
		return []string{"true"}
	}
	return nil
}

// free reports whether a server could take a slot now.
func (s *slots) free(ctx context.Context, key types.NamespacedName) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hasRoom(ctx, key)
}

// take is false if another server has been quicker.
func (s *slots) take(ctx context.Context, key types.NamespacedName) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	room, err := s.hasRoom(ctx, key)
	if room {
		s.taken[key] = true
	}
	return room, err
}

func (s *slots) hasRoom(ctx context.Context, key types.NamespacedName) (bool, error) {
	var holders v1alpha1.PaperMCServerList
	if err := s.servers.List(ctx, &holders, client.MatchingFields{indexHoldsSlot: "true"}, client.UnsafeDisableDeepCopy); err != nil {
		return false, fmt.Errorf("counting updates: %w", err)
	}
	for i := range holders.Items {
		s.taken[client.ObjectKeyFromObject(&holders.Items[i])] = true
	}
	return s.taken[key] || len(s.taken) < s.limit, nil
}

// await wakes a server when a slot is given back.
func (s *slots) await(key types.NamespacedName) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.queue, key) {
		s.queue = append(s.queue, key)
	}
}

// release gives back a server's slot, if it has one.
func (s *slots) release(key types.NamespacedName) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.taken[key] {
		return
	}
	delete(s.taken, key)
	// More than one, since some may no longer want it.
	woken := min(len(s.queue), s.limit+1)
	for _, waiting := range s.queue[:woken] {
		s.wake(waiting)
	}
	s.queue = s.queue[woken:]
}
