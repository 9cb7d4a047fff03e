package resolver

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/canary"
)

// maxCanaries is how many of a server's canaries its status names.
const maxCanaries = 20

// Role is a canary.Role with names in place of objects, which a plan must not keep alive.
type Role struct {
	Follower, Followed bool
	Canaries           []string
	Reason, Problem    string
	Soak               time.Duration
}

func roleOf(role canary.Role) Role {
	named := Role{Follower: role.Follows != nil, Followed: role.Followed, Reason: role.Reason, Problem: role.Problem, Soak: role.Soak}
	if named.Follower {
		for _, server := range role.Follows.Servers[:min(len(role.Follows.Servers), maxCanaries)] {
			named.Canaries = append(named.Canaries, server.Name)
		}
	}
	return named
}

func (r Role) equal(other Role) bool {
	return r.Follower == other.Follower && r.Followed == other.Followed && r.Problem == other.Problem && r.Soak == other.Soak &&
		slices.Equal(r.Canaries, other.Canaries)
}

// affectsRollout reports whether a trial has set something aside, or a canary has news for its followers.
func affectsRollout(old, status *v1alpha1.PaperMCServerStatus) bool {
	same := equality.Semantic.DeepEqual
	if (old.Trial != nil || status.Trial != nil) && !same(setAside(old), setAside(status)) {
		return true
	}
	return (old.Soak != nil || status.Soak != nil) &&
		(!same(old.Soak, status.Soak) || !same(old.Plugins, status.Plugins) || !same(old.AvailableUpdate, status.AvailableUpdate))
}

func setAside(status *v1alpha1.PaperMCServerStatus) []v1alpha1.SetAsideRelease {
	if status.Trial == nil {
		return nil
	}
	return status.Trial.SetAside
}
