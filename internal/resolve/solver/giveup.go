package solver

import (
	"cmp"
	"fmt"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
)

// giveUp drops what has been decided for a server whose budget ran out. It then takes no part in sharing.
func (s *server) giveUp() {
	s.gaveUp, s.provisional, s.target, s.model = true, false, nil, nil
}

// planUnchanged is the plan of a server that was given up: one that runs keeps what it has, and any other waits.
func (s *server) planUnchanged() *Plan {
	plan := &Plan{}
	if s.running != nil {
		plan.Lock = cmp.Or(s.Current, &lock.Lock{
			Format: lock.Format, Minecraft: s.running.Minecraft, Build: s.running.build.Number, Java: s.running.java, Plugins: s.installed,
		})
		if s.Broken {
			plan.Repair = s.Current
		}
	}
	has := map[string]bool{}
	if plan.Lock != nil {
		for i := range plan.Lock.Plugins {
			p := &plan.Lock.Plugins[i]
			has[p.Resource] = has[p.Resource] || !p.Added
			plan.Plugins = append(plan.Plugins, Choice{
				Resource: p.Resource, Added: p.Added, Source: p.Project.Source, Name: p.Jar.Name, Version: p.Version, Support: SupportAssumed,
			})
		}
	}
	for _, o := range s.offers {
		if !has[o.plugin.Name] {
			plan.Plugins = append(plan.Plugins, Choice{Resource: o.plugin.Name, Source: o.plugin.Ref.Source, Support: SupportNone})
		}
	}
	slices.SortStableFunc(plan.Plugins, func(a, b Choice) int {
		return cmp.Or(cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.order(), b.order()))
	})
	s.notes = nil
	s.noteGivenUp()
	plan.Notes = s.notes
	return plan
}

// order puts added dependencies after their dependant.
func (c *Choice) order() int {
	if c.Added {
		return 1
	}
	return 0
}

// noteGivenUp names the Plugins whose search was cut short or else, since it was their number, the largest.
func (s *server) noteGivenUp() {
	outcome := "the server waits"
	if s.running != nil {
		outcome = "the server keeps what it has"
	}
	var names []string
	for _, n := range s.tangled {
		names = append(names, n.root.plugin.Name)
	}
	if len(names) > 0 {
		s.note(TooComplex, names[0], Note{
			Cause: fmt.Sprintf("The releases of Plugins %s need or exclude each other in too many ways to search, so %s", list(names), outcome),
			Remedy: "Pin some of them with versionPolicy: pinned and pinnedVersion, narrow them with versionConstraint, " +
				"or take some off this server",
		})
		return
	}
	largest := slices.SortedStableFunc(slices.Values(s.offers), func(a, b *offer) int { return len(b.allowed) - len(a.allowed) })
	for _, o := range largest {
		names = append(names, o.plugin.Name)
	}
	note := Note{
		Cause:  "This namespace has too many different servers, Plugins and releases to choose among, so " + outcome,
		Remedy: "Move some servers to another namespace",
	}
	if len(names) > 0 {
		note.Remedy += ", or remove, pin or narrow with versionConstraint some of the Plugins " + list(names)
	}
	s.note(TooComplex, "", note)
}

// noteUnshared says that each server of a cohort keeps its own best release.
func (c cohort) noteUnshared() {
	for _, s := range c.servers {
		s.note(TooComplex, c.offer.plugin.Name, Note{
			Cause:  fmt.Sprintf("Finding one release for all servers of Plugin %s takes too long a search, so each gets its own best", c.offer.plugin.Name),
			Remedy: "Pin it with versionPolicy: pinned and pinnedVersion, or set versionScope: server",
		})
	}
}

// withoutReleases stands in for a Plugin whose releases the budget did not reach. Its servers keep its jar.
func withoutReleases(plugin *Plugin) *Plugin {
	without := *plugin
	if project := plugin.Listing.Project; project != nil {
		without.Ref = project.Ref
	}
	without.Listing = Listing{Trouble: &Trouble{Reason: TooComplex, Message: fmt.Sprintf(
		"The Plugins of this namespace have too many releases in all, so those of Plugin %s were not read. "+
			"Delete some Plugins, or move them and their servers to another namespace.", plugin.Name)}}
	return &without
}
