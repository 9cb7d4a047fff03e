package solver

import (
	"cmp"
	"slices"
)

// formGroups joins the nodes whose options need or ban each other.
func (m *model) formGroups() {
	leader := map[*node]*node{}
	find := func(n *node) *node {
		for ; leader[n] != nil; n = leader[n] {
			// Halving the path keeps a long chain of dependencies from being walked for each release.
			leader[n] = cmp.Or(leader[leader[n]], leader[n])
		}
		return n
	}
	join := func(a, b *node) {
		if a, b = find(a), find(b); a != b {
			leader[b] = a
		}
	}
	first := map[*requirement]*node{}
	for _, n := range m.nodes {
		for _, o := range n.options {
			for _, r := range append(slices.Clip(o.needs), o.bans...) {
				n.work.spend(4 * lookupCost)
				if first[r] == nil {
					n.work.spend(len(r.targets) * 2 * lookupCost)
					first[r] = n
					for _, target := range r.targets {
						join(n, target.node)
					}
				}
				if len(r.targets) > 0 {
					join(first[r], n)
				}
			}
		}
	}
	groups := map[*node][]*node{}
	for _, n := range m.nodes {
		groups[find(n)] = append(groups[find(n)], n)
	}
	for _, n := range m.nodes {
		n.group = groups[find(n)]
	}
}

// solve chooses an option for every node, and reports whether that is possible.
func (m *model) solve() bool {
	solved := true
	for _, n := range m.nodes {
		if n == n.group[0] && !m.server.newSearch(n.group).run() {
			solved = false
		}
	}
	return solved
}

// search finds the most preferred solution of a group. It narrows the domains one decision at a time.
type search struct {
	work    *meter
	server  *server
	nodes   []*node
	domains map[*node][]*option
	// witness is a solution within the domains.
	witness assignment
}

type assignment map[*node]*option

func (s *server) newSearch(group []*node) *search {
	domains := make(map[*node][]*option, len(group))
	for _, n := range group {
		n.work.spend(recordCost + len(n.options))
		domains[n] = where(n.options, func(o *option) bool { return o.flaw == fine && (!n.shared || o == n.chosen) })
	}
	return &search{work: s.run.work, server: s, nodes: group, domains: domains}
}

func where(options []*option, test func(*option) bool) []*option {
	passed := make([]*option, 0, len(options))
	for _, o := range options {
		if test(o) {
			passed = append(passed, o)
		}
	}
	return passed
}

// run stores the solution in the nodes. If there is none it leaves them as they are.
func (s *search) run() bool {
	for _, domain := range s.domains {
		if len(domain) == 0 {
			return false
		}
	}
	if s.witness = s.favourites(); s.witness == nil {
		s.server.tangled = s.nodes
		if s.witness = s.satisfy(); s.witness != nil {
			s.optimise()
		}
		s.server.tangled = nil
	}
	if s.witness == nil {
		return false
	}
	for _, n := range s.nodes {
		n.chosen = s.witness[n]
	}
	return true
}

// favourites is the direct search: it returns every node's first choice, if those go together.
func (s *search) favourites() assignment {
	picks := assignment{}
	for len(picks) < len(s.nodes) {
		n, demanded := s.next(picks)
		picks[n] = s.domains[n][0]
		if demanded != nil {
			picks[n] = demanded
		}
	}
	for _, n := range s.nodes {
		o := picks[n]
		if slices.ContainsFunc(o.needs, picks.lacks) || slices.ContainsFunc(o.bans, picks.has) {
			return nil
		}
	}
	return picks
}

func (a assignment) has(r *requirement) bool {
	return slices.ContainsFunc(r.targets, func(o *option) bool {
		o.node.work.spend(lookupCost)
		return a[o.node] == o
	})
}

func (a assignment) lacks(r *requirement) bool { return r.open == nil && !a.has(r) }

// next returns the node to decide after those that are: Plugins by name, then each dependency that a decided
// option links to, with the best release for that link, then the dependencies that nothing asked for.
func (s *search) next(decided assignment) (*node, *option) {
	s.work.spend(len(decided) * lookupCost)
	rest := s.nodes[slices.IndexFunc(s.nodes, func(n *node) bool { return decided[n] == nil })]
	if !rest.isAdded() {
		return rest, nil
	}
	for _, n := range s.nodes {
		if decided[n] == nil {
			continue
		}
		s.work.spend((1 + len(decided[n].needs)) * lookupCost)
		for _, r := range decided[n].needs {
			if r.kind != byLink || r.provider == nil || decided[r.provider] != nil {
				continue
			}
			possible := func(o *option) bool {
				s.work.spend(1 + len(r.provider.options)/4)
				return o.node == r.provider && slices.Contains(s.domains[o.node], o)
			}
			if i := slices.IndexFunc(r.targets, possible); i >= 0 {
				return r.provider, r.targets[i]
			}
		}
	}
	return rest, nil
}

// optimise first settles which plugins run at all, installed ones first, and then prefers newer releases in order.
func (s *search) optimise() {
	for _, test := range []func(*node, *option) bool{
		func(n *node, o *option) bool { return n.installed == nil || n.optional || o.entry != nil },
		func(n *node, o *option) bool { return n.installed == nil || n.optional || o.real() },
		func(n *node, o *option) bool { return n.installed == nil || o.entry != nil },
		func(n *node, o *option) bool { return n.optional || o.real() },
		func(n *node, o *option) bool { return !n.sticky || o.entry == n.installed },
	} {
		for _, n := range s.nodes {
			if !n.isAdded() {
				s.narrow(n, where(s.domains[n], func(o *option) bool { return test(n, o) }))
			}
		}
	}
	for decided := (assignment{}); len(decided) < len(s.nodes); {
		n, _ := s.next(decided)
		s.improve(n)
		decided[n] = s.witness[n]
		s.domains[n] = []*option{decided[n]}
	}
}

// improve moves the witness to a node's best possible option, by bisection. The favourite is tried first.
func (s *search) improve(n *node) {
	options := s.domains[n]
	for low, size := 0, 1; ; size = (slices.Index(options, s.witness[n]) - low + 1) / 2 {
		if options[low] == s.witness[n] {
			return
		}
		if !s.narrow(n, options[low:low+size]) {
			low += size
		}
	}
}

// narrow restricts a node to some options, if that leaves a solution.
func (s *search) narrow(n *node, options []*option) bool {
	s.work.spend(len(n.options))
	before := s.domains[n]
	s.domains[n] = options
	if slices.Contains(options, s.witness[n]) {
		return true
	}
	if len(options) > 0 {
		if found := s.satisfy(); found != nil {
			s.witness = found
			return true
		}
	}
	s.domains[n] = before
	return false
}
