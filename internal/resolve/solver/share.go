package solver

import (
	"maps"
	"slices"
)

// seat is one server's part in sharing a Plugin.
type seat struct {
	server *server
	node   *node
}

// cohort is the servers that are to have one release of a Plugin.
type cohort struct {
	offer   *offer
	servers []*server
}

// share moves the servers of each Plugin with `versionScope: shared` to one release, as far as the other rules allow.
func (r *run) share(servers []*server) {
	members := map[*offer][]*server{}
	for _, s := range servers {
		if s.gaveUp {
			continue
		}
		for _, d := range s.demands {
			if o := d.offer; !o.plugin.PerServer && o.plugin.Pin == "" && o.listing().Trouble == nil {
				members[o] = append(members[o], s)
			}
		}
	}
	var sharing []cohort
	for _, name := range slices.Sorted(maps.Keys(r.offers)) {
		for _, group := range cohorts(members[r.offers[name]]) {
			if len(group) > 1 && !slices.ContainsFunc(group, undecided) {
				sharing = append(sharing, cohort{r.offers[name], group})
			}
		}
	}
	for _, c := range divide(r.work, sharingBudget, sharing, func(c cohort) { shareAmong(seatsOf(c.offer, c.servers)) }) {
		c.noteUnshared()
	}
	spreadProvisional(members)
}

// spreadProvisional holds back the servers that share with a provisional one: what it gets may change what they do.
func spreadProvisional(members map[*offer][]*server) {
	for changed := true; changed; {
		changed = false
		for o, group := range members {
			if len(o.ripe) < 2 || !anyProvisional(group) {
				continue
			}
			for _, s := range group {
				if !s.provisional && s.model != nil {
					s.provisional, changed = true, true
				}
			}
		}
	}
}

func undecided(s *server) bool { return s.provisional && s.model == nil }

func anyProvisional(servers []*server) bool {
	return slices.ContainsFunc(servers, func(s *server) bool { return s.provisional })
}

// seatsOf leaves out the servers that wait, and those on which the Plugin has no usable release.
func seatsOf(o *offer, servers []*server) []seat {
	var seats []seat
	for _, s := range servers {
		if s.model == nil {
			continue
		}
		o.work.spend(lookupCost + len(s.demands)/4)
		n := s.model.nodes[slices.IndexFunc(s.demands, func(d *demand) bool { return d.offer == o })]
		if n.chosen.real() && n.chosen.support != SupportNone {
			seats = append(seats, seat{s, n})
		}
	}
	return seats
}

func shareAmong(seats []seat) {
	if len(seats) < 2 {
		return
	}
	if agree(seats, func(o *option) bool { return o.support == SupportDeclared }) {
		return
	}
	var sharers, keepers []seat
	for _, st := range seats {
		if _, named := st.server.Paper.Exact(); !named && st.node.chosen.support == SupportDeclared {
			keepers = append(keepers, st)
		} else {
			sharers = append(sharers, st)
		}
	}
	// What a keeper has installed does not count here, or the others would drift once it has its own release.
	usableOnAll := func(o *option) bool {
		return !slices.ContainsFunc(keepers, func(k seat) bool { return !k.canUse(o.entry) })
	}
	if len(sharers) > 0 && !agree(sharers, usableOnAll) && len(keepers) > 0 {
		agree(sharers, func(*option) bool { return true })
	}
	noteDisagreement(seats)
}

// canUse reports whether some file of a release is usable on the seat's server.
func (st seat) canUse(of *entry) bool {
	usable := func(e *entry) bool { return st.node.support(e, st.server.model.platform) != SupportNone }
	st.node.work.spend(judgementCost + len(st.node.allowed)/4)
	return usable(of) || slices.ContainsFunc(filesOf(st.node.allowed, of), usable)
}

// agree gives all seats the newest release that passes a test on each. It also reports true if it cannot
// tell until more facts are known.
func agree(seats []seat, test func(*option) bool) bool {
	offered := where(seats[0].node.options, func(o *option) bool { return o.real() && o.flaw == fine })
	seats[0].node.work.spend(len(offered) * judgementCost)
	slices.SortStableFunc(offered, func(a, b *option) int { return compare(b.entry, a.entry) })
	for _, candidate := range offered {
		options := counterparts(seats, candidate.entry, test)
		if options != nil && adopt(seats, options) {
			return true
		}
	}
	return false
}

// counterparts returns each seat's option for a release, or nil if one has none.
func counterparts(seats []seat, e *entry, test func(*option) bool) []*option {
	var options []*option
	for _, st := range seats {
		i := slices.IndexFunc(st.node.options, func(o *option) bool {
			st.node.work.spend(2)
			return o.real() && o.flaw == fine && o.support != SupportNone && o.entry.rank.key == e.rank.key && test(o)
		})
		if i < 0 {
			return nil
		}
		options = append(options, st.node.options[i])
	}
	return options
}

// adopt gives every seat its option, or none of them.
func adopt(seats []seat, options []*option) (adopted bool) {
	before := assignment{}
	// Deferred, since the budget may end a search.
	defer func() {
		if !adopted {
			for n, o := range before {
				n.chosen = o
			}
		}
	}()
	for i, st := range seats {
		if st.node.chosen == options[i] {
			continue
		}
		s := st.server.newSearch(st.node.group)
		for _, n := range s.nodes {
			before[n] = n.chosen
			if !n.isAdded() && n.chosen.real() {
				// Sharing costs no other plugin its place or its declared support.
				s.domains[n] = where(s.domains[n], func(o *option) bool {
					return o.real() && (o.support == SupportDeclared || n.chosen.support != SupportDeclared)
				})
			}
		}
		s.domains[st.node] = options[i : i+1]
		if !s.run() {
			return false
		}
	}
	for _, st := range seats {
		if before[st.node] != nil {
			st.server.complete(st.server.model)
		}
	}
	for _, st := range seats {
		st.node.shared = true
	}
	return true
}
