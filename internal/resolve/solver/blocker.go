package solver

import (
	"slices"
	"time"
)

// blocker is why a node does not get a release, as data. sentences.go puts it into words.
type blocker struct {
	model *model
	node  *node
	// entry is the release in question, or nil if the node has no eligible one at all.
	entry *entry
	flaw  flaw
	// requirement is what is unmet or clashes. because is why its provider fails in turn, and rival the
	// option that stands in the way.
	requirement *requirement
	because     *blocker
	rival       *option
	// young is a release that will lift the block once it is old enough.
	young *entry
}

// blockerOf returns why a release is not chosen, or nil if nothing stands against it.
func (m *model) blockerOf(n *node, e *entry, depth int) *blocker {
	b := &blocker{model: m, node: n, entry: e, flaw: m.server.flawOf(&m.goal, n.demand, n.exempt, e)}
	if b.flaw != fine {
		return b
	}
	n.work.spend(len(n.options) / 2)
	i := slices.IndexFunc(n.options, func(o *option) bool { return o.entry == e })
	if i < 0 || n.options[i] == n.chosen {
		return nil
	}
	o := n.options[i]
	if o.flaw == fine {
		return m.clashOf(b, o)
	}
	b.flaw, b.requirement = o.flaw, o.missing
	if r := o.missing; r != nil && r.kind == byDependant {
		return nil
	} else if r != nil && r.provider != nil && depth < maxDepth {
		b.because = m.whyNone(r.provider, r.exact, depth+1)
	}
	return b
}

// clashOf looks for the other plugin that keeps a usable option from being chosen.
func (m *model) clashOf(b *blocker, o *option) *blocker {
	b.flaw = clashing
	// Where there is no solution, each node's favourite stands in for its choice.
	taken := func(other *option) bool {
		o.node.work.spend(2)
		return other.node != o.node && (other == other.node.chosen || other.node.chosen == nil && other.flaw == fine)
	}
	for _, r := range o.bans {
		if i := slices.IndexFunc(r.targets, taken); i >= 0 {
			b.requirement, b.rival = r, r.targets[i]
			return b
		}
	}
	for _, n := range o.node.group {
		for _, other := range where(n.options, taken) {
			if r := other.objection(o); r != nil {
				b.requirement, b.rival = r, other
				return b
			}
		}
	}
	if o.node.shared && o.node.chosen != nil {
		return nil
	}
	return b
}

// objection returns the requirement by which this option cannot go with another, if there is a direct one.
func (o *option) objection(to *option) *requirement {
	for _, r := range o.bans {
		o.node.work.spend(1 + len(r.targets)/4)
		if slices.Contains(r.targets, to) {
			return r
		}
	}
	for _, r := range o.needs {
		o.node.work.spend(len(to.needs) + len(r.targets)/4)
		disagrees := func(theirs *requirement) bool {
			return theirs.provider == r.provider && r.exact != "" && theirs.exact != "" && theirs.exact != r.exact
		}
		if r.provider == to.node && !slices.Contains(r.targets, to) || slices.ContainsFunc(to.needs, disagrees) {
			return r
		}
	}
	return nil
}

// whyNone returns why a node has no release for the goal, or not the one with an id. Of all its releases it
// speaks of the one that comes closest.
func (m *model) whyNone(n *node, id string, depth int) *blocker {
	closest, means := &blocker{model: m, node: n}, n.meantBy(id)
	for _, e := range m.server.candidates(n.demand, m.platform) {
		if !means(e) {
			continue
		}
		if b := m.blockerOf(n, e, depth); b != nil && b.closerThan(closest) {
			closest = b
		}
		if closest.flaw > undeclared {
			break
		}
	}
	closest.young = m.nextRelease(n, func(e *entry) bool {
		return means(e) && m.server.flawOf(&m.goal, n.demand, n.exempt, e) == fine
	})
	return closest
}

func (b *blocker) closerThan(other *blocker) bool {
	return b.flaw > other.flaw || b.flaw == undeclared && b.entry.List.Highest > other.entry.List.Highest
}

// nextRelease returns the first to come of age among the young releases that pass a test.
func (m *model) nextRelease(n *node, test func(*entry) bool) *entry {
	n.work.spend(len(n.allowed))
	var next *entry
	for _, e := range n.allowed {
		young := len(n.ripe) < len(n.allowed) && n.due(e).After(m.server.run.Now)
		if young && (n.floor == nil || n.replaces(e)) && test(e) && (next == nil || e.PublishedAt.Before(next.PublishedAt)) {
			next = e
		}
	}
	return next
}

func (d *demand) due(e *entry) time.Time { return e.PublishedAt.Add(d.plugin.Delay) }

// blockers returns the Plugins that leave a model without a solution.
func (m *model) blockers() []*blocker {
	var found []*blocker
	for _, n := range m.declared() {
		if n.chosen == nil && !n.optional {
			found = append(found, m.whyNone(n, "", 0))
		}
	}
	m.server.run.work.spend(len(found) * len(found))
	return slices.DeleteFunc(slices.Clone(found), func(b *blocker) bool { return b.waitsForAnother() || b.standsBy(found) })
}

// waitsForAnother reports whether the root cause is another Plugin, which has a blocker of its own.
func (b *blocker) waitsForAnother() bool {
	n := b.last().node
	return n != b.node && !n.isAdded() && !n.optional && len(n.options) == 0
}

// standsBy reports whether a plugin merely shares a group with one that fails for a plainer reason.
func (b *blocker) standsBy(all []*blocker) bool {
	return b.flaw == clashing && slices.ContainsFunc(all, func(other *blocker) bool {
		return other.node.group[0] == b.node.group[0] && (other.flaw != clashing || b.rival == nil && other.rival != nil)
	})
}

// passedOver returns, for each kind of flaw, the newest release that would otherwise have been chosen.
func (m *model) passedOver(n *node) []*blocker {
	var found []*blocker
	for _, e := range m.server.candidates(n.demand, m.platform) {
		chosen := n.chosen
		if chosen != nil && chosen.real() && e == chosen.entry {
			break
		}
		outranked := chosen != nil && chosen.support == SupportDeclared && chosen.real() && n.listedSupport(e, m.minecraft) != SupportDeclared
		b := m.blockerOf(n, e, 0)
		if n.installed != nil && e.rank == n.installed.rank && e.Problem != "" {
			// The server has this release already.
			continue
		}
		if e.Problem != "" {
			b, outranked = &blocker{model: m, node: n, entry: e, flaw: notInstallable}, false
		}
		if b == nil || b.flaw <= postponed || outranked || b.flaw == clashing && b.rival == nil && chosen == nil {
			continue
		}
		if !slices.ContainsFunc(found, func(other *blocker) bool { return other.flaw == b.flaw }) {
			found = append(found, b)
		}
	}
	return found
}

// reason is the kind of note that a blocker makes.
func (b *blocker) reason() Reason {
	switch b.flaw {
	case notInstallable, tooManyLinks, notInspected, foreign, addOn:
		return NotInstallable
	case unreadable, postponed:
		return Unavailable
	case keptBack, unproved, failedOnCanary, soaking:
		return Canary
	case unmet:
		return MissingDependency
	case clashing:
		return Conflict
	case fine:
	default:
		return Unsupported
	}
	switch listing := b.node.listing(); {
	case listing.Trouble != nil:
		return listing.Trouble.Reason
	case len(b.node.catalog.entries) == 0:
		return NotInstallable
	case len(b.node.ripe) < len(b.node.allowed):
		return TooYoung
	}
	return NotFound
}
