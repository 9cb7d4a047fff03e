package fair

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestQueueTakesNamespacesInTurn(t *testing.T) {
	var q Queue[string]
	for item := range strings.FieldsSeq("a1 a2 a3 a4 b1 c1 b2") {
		q.Push(item[:1], item)
	}
	if q.LenOf("a") != 4 || q.LenOf("d") != 0 {
		t.Errorf("a has %d, and d has %d", q.LenOf("a"), q.LenOf("d"))
	}
	var got []string
	for q.Len() > 0 {
		got = append(got, q.Pop())
	}
	if want := "a1 b1 c1 a2 b2 a3 a4"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

// holder takes slots in the background, and keeps them until it is told.
type holder struct {
	*Slots
	mu   sync.Mutex
	held []string
	give []func()
}

func (h *holder) ask(ctx context.Context, name, target string, times int) {
	for range times {
		go func() {
			if release, err := h.Take(ctx, target); err == nil {
				h.mu.Lock()
				defer h.mu.Unlock()
				h.held, h.give = append(h.held, name), append(h.give, release)
			}
		}()
		synctest.Wait()
	}
}

func (h *holder) releaseOldest() {
	h.mu.Lock()
	release := h.give[0]
	h.held, h.give = h.held[1:], h.give[1:]
	h.mu.Unlock()
	release()
	synctest.Wait()
}

func (h *holder) want(t *testing.T, want string) {
	t.Helper()
	synctest.Wait()
	h.mu.Lock()
	defer h.mu.Unlock()
	if got := strings.Join(h.held, " "); got != want {
		t.Fatalf("the slots are with %q, want %q", got, want)
	}
}

func TestEachLimitHolds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := &holder{Slots: NewSlots(Limits{Total: 6, Reserved: 2, PerNamespace: 3, PerTarget: 2})}
		ask := func(namespace, target string) { h.ask(WithNamespace(t.Context(), namespace), namespace, target, 5) }
		ask("a", "x")
		h.want(t, "a a")
		ask("a", "y")
		h.want(t, "a a a")
		for _, namespace := range []string{"b", "c", "d", "e"} {
			ask(namespace, "x")
		}
		h.want(t, "a a a b c d")
		h.releaseOldest()
		h.want(t, "a a b c d e")
	})
}

func TestANewcomerGoesBeforeANamespaceThatHasHadMany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := &holder{Slots: NewSlots(Limits{Total: 1, PerNamespace: 1, PerTarget: 1})}
		h.ask(WithNamespace(t.Context(), "busy"), "busy", "", 100)
		for range 10 {
			h.releaseOldest()
		}
		h.ask(WithNamespace(t.Context(), "new"), "new", "", 3)
		for _, want := range []string{"new", "new", "new", "busy"} {
			h.releaseOldest()
			h.want(t, want)
		}
	})
}

func TestWorkGoesAheadWhenAnIdleNamespaceJoinsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := &holder{Slots: NewSlots(Limits{Total: 4, PerNamespace: 1, PerTarget: 1})}
		h.ask(WithNamespace(t.Context(), "busy"), "busy", "", 100)
		var party Party
		party.Join("busy")
		h.ask(WithParty(t.Context(), &party), "shared", "", 1)
		h.want(t, "busy")
		party.Join("idle")
		h.want(t, "busy shared")
	})
}

func TestNoSlotIsLostOrDoubled(t *testing.T) {
	for seed := range uint64(50) {
		synctest.Test(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			slots := NewSlots(Limits{Total: 5, Reserved: 1, PerNamespace: 3, PerTarget: 2})
			moment := func() time.Duration { return time.Duration(random.IntN(20)) * time.Second }
			var group sync.WaitGroup
			var mu sync.Mutex
			var held []int
			for i := range 100 {
				party, joiner, target := &Party{}, fmt.Sprint(random.IntN(6)), fmt.Sprint(random.IntN(2))
				party.Join(fmt.Sprint(random.IntN(3)))
				time.AfterFunc(moment(), func() { party.Join(joiner) })
				ctx, cancel := context.WithTimeout(WithParty(t.Context(), party), 3*moment())
				group.Go(func() {
					defer cancel()
					release, err := slots.Take(ctx, target)
					if err != nil {
						return
					}
					mu.Lock()
					if held = append(held, i); len(held) > 5 {
						t.Errorf("seed %d: %d slots are held", seed, len(held))
					}
					mu.Unlock()
					time.Sleep(3 * time.Second)
					mu.Lock()
					held = slices.DeleteFunc(held, func(other int) bool { return other == i })
					mu.Unlock()
					release()
				})
			}
			group.Wait()
			if slots.held != 0 || len(slots.accounts) != 0 {
				t.Errorf("seed %d: %d slots and %d accounts are left", seed, slots.held, len(slots.accounts))
			}
		})
	}
}
