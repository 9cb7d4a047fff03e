package canary

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/validation"
)

// Reasons of the CanaryValid condition while it is false.
const (
	ReasonNoMatch       = "NoMatch"
	ReasonSelectsItself = "SelectsItself"
	ReasonCycle         = "Cycle"
)

// Group is a set of canaries and a soak. Followers that ask for the same share one.
type Group struct {
	// Key is equal for groups of the same servers and soak.
	Key string
	// Servers are sorted by name.
	Servers []*v1alpha1.PaperMCServer
	Soak    time.Duration
}

// Role is a server's part in its namespace's rollouts. The zero value is none.
type Role struct {
	// Follows is nil unless the server has a spec.canary that can be read.
	Follows *Group
	// Reason and Problem say what is wrong with its selector, if anything.
	Reason, Problem string
	// Followed is true for a canary, and Soak is then the longest that a follower asks for.
	Followed bool
	Soak     time.Duration
}

// Roles works out who follows whom among the servers of a namespace. It is nil if nobody does.
func Roles(servers []*v1alpha1.PaperMCServer) map[string]Role {
	if !slices.ContainsFunc(servers, func(server *v1alpha1.PaperMCServer) bool { return server.Spec.Canary != nil }) {
		return nil
	}
	servers = slices.SortedFunc(slices.Values(servers), func(a, b *v1alpha1.PaperMCServer) int { return strings.Compare(a.Name, b.Name) })
	roles, groups := map[string]Role{}, map[string]*Group{}
	for _, server := range servers {
		if role, follows := follow(server, servers, groups); follows {
			roles[server.Name] = role
		}
	}
	for _, group := range groups {
		for _, canary := range group.Servers {
			role := roles[canary.Name]
			role.Followed, role.Soak = true, max(role.Soak, group.Soak)
			roles[canary.Name] = role
		}
	}
	for name, role := range roles {
		if !role.Followed {
			continue
		}
		if path := pathBack(roles, name, name, map[string]bool{}); path != nil {
			role.Reason, role.Problem = ReasonCycle, fmt.Sprintf("spec.canary.selector leads into a cycle (%s follows %s), in which no server "+
				"goes first. Remove spec.canary from one of them.", name, strings.Join(path, ", which follows "))
			roles[name] = role
		}
	}
	return roles
}

func follow(server *v1alpha1.PaperMCServer, servers []*v1alpha1.PaperMCServer, groups map[string]*Group) (Role, bool) {
	spec := server.Spec.Canary
	if spec == nil {
		return Role{}, false
	}
	// Validation reports either error, and the server then gets no plan.
	selector, selectorErr := validation.Selector(&spec.Selector)
	soak, soakErr := schedule.ParseDuration(string(spec.Soak))
	if selectorErr != nil || soakErr != nil {
		return Role{}, false
	}
	key, itself := fmt.Sprint(soak, " ", selector), selector.Matches(labels.Set(server.Labels))
	if itself {
		key += " but " + server.Name
	}
	if groups[key] == nil {
		groups[key] = &Group{Key: key, Soak: soak}
		for _, other := range servers {
			if other != server && selector.Matches(labels.Set(other.Labels)) {
				groups[key].Servers = append(groups[key].Servers, other)
			}
		}
	}
	role := Role{Follows: groups[key]}
	switch alone := len(role.Follows.Servers) == 0; {
	case itself && alone:
		role.Reason, role.Problem = ReasonSelectsItself, "spec.canary.selector matches only this server, which cannot go before itself, "+
			"so it takes no new builds or releases. Select another server, or remove spec.canary."
	case itself:
		role.Reason, role.Problem = ReasonSelectsItself, "spec.canary.selector also matches this server, which follows only the others. Narrow the selector."
	case alone:
		role.Reason, role.Problem = ReasonNoMatch, "spec.canary.selector matches no server of this namespace, so this one takes no new builds "+
			"or releases. Label a server to match, or remove spec.canary."
	}
	return role, true
}

// pathBack returns the servers through which one follows a goal, the goal included, or nil.
func pathBack(roles map[string]Role, from, goal string, seen map[string]bool) []string {
	group := roles[from].Follows
	if group == nil || seen[from] {
		return nil
	}
	seen[from] = true
	if slices.ContainsFunc(group.Servers, func(canary *v1alpha1.PaperMCServer) bool { return canary.Name == goal }) {
		return []string{goal}
	}
	for _, canary := range group.Servers {
		if path := pathBack(roles, canary.Name, goal, seen); path != nil {
			return append([]string{canary.Name}, path...)
		}
	}
	return nil
}
