package resolve

import (
	"context"
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
)

// patience is how long a server waits for a slow repository that it does not use. It waits at all because
// the release of a shared Plugin depends on all its servers, and should not depend on which answer came first.
const patience = 10 * time.Second

// passStragglers plans, without the servers that a slow repository holds up, those that wait only for them.
func (n *namespace) passStragglers(ctx context.Context, problem *solver.Problem, result *solver.Result, paperFreshAfter time.Time) error {
	for {
		slow, next := n.slowPlugins()
		before, kept, waiting := len(problem.Servers), problem.Servers[:0], false
		for _, s := range problem.Servers {
			provisional := result.Servers[s.Name].Provisional
			if !provisional || !slices.ContainsFunc(s.Plugins, func(name string) bool { return slow[name] }) {
				kept, waiting = append(kept, s), waiting || provisional
			}
		}
		if !waiting {
			return nil
		}
		if problem.Servers = kept; len(kept) == before {
			result.ChangesAt = schedule.Earliest(result.ChangesAt, next)
			return nil
		}
		rest, err := n.feed(ctx, problem, paperFreshAfter)
		if err != nil {
			return err
		}
		result.ChangesAt = schedule.Earliest(result.ChangesAt, rest.ChangesAt)
		for name, plan := range rest.Servers {
			if result.Servers[name].Provisional {
				result.Servers[name] = plan
			}
		}
	}
}

// slowPlugins names the Plugins that have waited past patience, and says when the next one will have.
func (n *namespace) slowPlugins() (slow map[string]bool, next time.Time) {
	slow = map[string]bool{}
	now := n.planner.clock.Now()
	judge := func(p *project) {
		if p.pendingSince.IsZero() {
			return
		}
		if due := p.pendingSince.Add(patience); due.After(now) {
			next = schedule.Earliest(next, due)
		} else {
			slow[p.asker.Plugin] = true
		}
	}
	for _, p := range n.pluginList {
		judge(p.project)
	}
	for _, linked := range n.linked {
		judge(linked)
	}
	return slow, next
}
