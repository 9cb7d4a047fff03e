package server

import (
	"context"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/internal/core/fair"
)

// noStatuses is a cache that has seen no holder yet.
type noStatuses struct{ client.Reader }

func (noStatuses) List(context.Context, client.ObjectList, ...client.ListOption) error { return nil }

func TestUpdateSlotsAreFairBetweenNamespaces(t *testing.T) {
	now := clocktesting.NewFakeClock(time.Now())
	var woken string
	s := &slots{servers: noStatuses{}, limit: 2, clock: now, wake: func(key types.NamespacedName) { woken = key.String() }, taken: map[types.NamespacedName]time.Time{}}
	key := func(name string) types.NamespacedName {
		namespace, name, _ := strings.Cut(name, "/")
		return types.NamespacedName{Namespace: namespace, Name: name}
	}
	ask := func(name string, want bool) {
		t.Helper()
		got, err := s.take(t.Context(), key(name))
		if s.await(key(name), !got); got != want || err != nil {
			t.Fatalf("%s got a slot: %t, %v", name, got, err)
		}
	}
	ask("busy/1", true)
	ask("busy/2", true)
	ask("busy/3", false)
	ask("neighbour/1", false)

	s.release(key("busy/1"))
	if woken != "neighbour/1" {
		t.Errorf("%s was woken", woken)
	}
	ask("busy/3", false)
	ask("neighbour/1", true)
	ask("third/1", false)

	now.Step(fair.LongestStay)
	ask("third/1", true)
	ask("busy/3", false)
}
