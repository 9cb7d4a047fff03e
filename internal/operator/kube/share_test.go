package kube

import (
	"fmt"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

func TestOnlyEqualPluginListsAreShared(t *testing.T) {
	list := func(requires string) []v1alpha1.ServerPlugin {
		return []v1alpha1.ServerPlugin{{Name: "Homes", Requires: []string{requires}}}
	}
	var lists pluginLists
	first := lists.share(list("Vault"))
	for i := range 3 * recentLists {
		if other := lists.share(list(fmt.Sprint(i))); other[0].Requires[0] != fmt.Sprint(i) {
			t.Fatalf("list %d became %v", i, other)
		}
		if i == 1 && &lists.share(list("Vault"))[0] != &first[0] {
			t.Error("an equal list is kept twice")
		}
	}
	if len(lists.recent) != recentLists {
		t.Errorf("%d lists are remembered, want %d", len(lists.recent), recentLists)
	}
}
