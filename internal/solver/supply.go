package solver

import (
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/release"
)

// await remembers a linked project whose names are not known yet.
func (c *connector) await(linked *offer, linker *node) {
	if c.unknown == nil {
		c.unknown, c.linker = linked, linker
	}
}

// leaveOpen keeps a name that nothing has from counting as missing until every linked project is known.
func (c *connector) leaveOpen(r *requirement) {
	if r.provider == nil {
		r.open, r.linker = c.unknown, c.linker
	}
}

// neededOptionalLinks returns the optional links to what the jar's descriptor requires and no Plugin provides.
func (c *connector) neededOptionalLinks(o *option) []release.Link {
	e, root := o.entry, o.node.root
	if len(e.OptionalLinks) == 0 || e.Jar == nil || root.plugin.RequireDependencies {
		return nil
	}
	missing := slices.DeleteFunc(slices.Clone(e.Jar.Depend), func(name string) bool {
		return c.bundles(name) || e.answersTo(name) ||
			slices.ContainsFunc(c.declared(), func(n *node) bool { return slices.Contains(n.jarNames(), name) })
	})
	var needed []release.Link
	for _, link := range e.OptionalLinks[:min(len(e.OptionalLinks), maxLinks)] {
		if len(missing) == 0 {
			break
		}
		linked := c.server.run.linkedOffer(link.Project, root.plugin)
		if linked.listing().Pending || c.server.dependency(linked).toIdentify() != nil {
			c.await(linked, root)
			continue
		}
		names, before := c.server.dependency(linked).jarNames(), len(missing)
		if missing = slices.DeleteFunc(missing, func(name string) bool { return slices.Contains(names, name) }); len(missing) < before {
			needed = append(needed, link)
		}
	}
	return needed
}

// reuseAdded lets a dependency that is added for one link meet others: those that give only its name, and
// those to the same plugin in another repository.
func (c *connector) reuseAdded() {
	added := c.nodes[len(c.server.demands):]
	for key, r := range c.links {
		switch {
		case r == nil || r.exact != "":
		case r.provider == nil && key.link.Project.Project == "":
			for _, n := range added {
				r.gather(n, func(name string) bool { return strings.EqualFold(name, r.name) })
			}
			r.hopeFor(added)
			c.leaveOpen(r)
		case r.provider != nil && r.provider.isAdded():
			r.acceptNamesakes(added)
		}
	}
}

// acceptNamesakes adds the projects with the provider's name that go before it: the installed one, or else
// the one that was linked first.
func (r *requirement) acceptNamesakes(added []*node) {
	own, earlier := r.provider, true
	for _, n := range added {
		earlier = earlier && n != own
		goesBefore := earlier
		if (n.installed == nil) != (own.installed == nil) {
			goesBefore = n.installed != nil
		}
		if goesBefore && !n.twinOf(own) {
			r.gather(n, func(name string) bool {
				return slices.Contains(own.jarNames(), name) && slices.Contains(own.names(), name)
			})
		}
	}
}
