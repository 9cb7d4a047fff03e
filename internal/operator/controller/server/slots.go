package server

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/fair"
)

const indexHoldsSlot = "holdsSlot"

// slots bounds how many servers update at once. The statuses say who holds one, which survives a restart;
// taken covers the moment before the cache has seen a status. A free slot goes to the namespace that holds the fewest.
type slots struct {
	servers client.Reader
	limit   int
	clock   clock.PassiveClock
	wake    func(types.NamespacedName)

	mu sync.Mutex
	// taken says since when each holder is known.
	taken map[types.NamespacedName]time.Time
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
		s.note(key)
	}
	return room, err
}

func (s *slots) note(holder types.NamespacedName) {
	if _, known := s.taken[holder]; !known {
		s.taken[holder] = s.clock.Now()
	}
}

func (s *slots) hasRoom(ctx context.Context, key types.NamespacedName) (bool, error) {
	var holders v1alpha1.PaperMCServerList
	if err := s.servers.List(ctx, &holders, client.MatchingFields{indexHoldsSlot: "true"}, client.UnsafeDisableDeepCopy); err != nil {
		return false, fmt.Errorf("counting updates: %w", err)
	}
	for i := range holders.Items {
		s.note(client.ObjectKeyFromObject(&holders.Items[i]))
	}
	if _, holds := s.taken[key]; holds {
		return true, nil
	}
	free, held := s.limit, s.heldByNamespace()
	for holder, since := range s.taken {
		if fair.Counts(holder.Namespace, key.Namespace, s.clock.Since(since)) {
			free--
		}
	}
	for _, waiting := range s.queue {
		if free > 0 && held[waiting.Namespace] < held[key.Namespace] {
			free--
			held[waiting.Namespace]++
		}
	}
	return free > 0, nil
}

func (s *slots) heldByNamespace() map[string]int {
	held := map[string]int{}
	for holder := range s.taken {
		held[holder.Namespace]++
	}
	return held
}

// await records whether a server waits for a slot. One that does is woken when a slot is given back.
func (s *slots) await(key types.NamespacedName, waits bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch place := slices.Index(s.queue, key); {
	case waits && place < 0:
		s.queue = append(s.queue, key)
	case !waits && place >= 0:
		s.queue = slices.Delete(s.queue, place, place+1)
		s.wakeNext()
	}
}

// release gives back a server's slot, if it has one.
func (s *slots) release(key types.NamespacedName) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, holds := s.taken[key]; holds {
		delete(s.taken, key)
		s.wakeNext()
	}
}

// wakeNext wakes the server whose turn it is. As that leaves the queue, with a slot or without, it wakes the next.
func (s *slots) wakeNext() {
	if held := s.heldByNamespace(); len(s.queue) > 0 {
		s.wake(slices.MinFunc(s.queue, func(a, b types.NamespacedName) int { return held[a.Namespace] - held[b.Namespace] }))
	}
}
