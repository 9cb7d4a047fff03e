package solver

import (
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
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

// isForAnotherPlatform reports whether a link names an upload that is not among its project's for Paper: one
// for Fabric, say, or a deleted one. It then says no more than an optional link.
func (c *connector) isForAnotherPlatform(link release.Link, root *node) bool {
	if link.ReleaseID == "" || link.Incompatible || link.Project.Project == "" {
		return false
	}
	root.work.spend(len(c.nodes))
	var d *demand
	if i := slices.IndexFunc(c.declared(), func(n *node) bool { return sameProject(n.catalog.ref, link.Project) }); i >= 0 {
		d = c.nodes[i].demand
	} else if linked := c.server.run.linkedOffer(link.Project, root.plugin); !linked.listing().Pending {
		d = c.server.dependency(linked)
	}
	if d == nil {
		return false
	}
	d.work.spend(len(d.catalog.entries))
	return d.listing().Trouble == nil && d.catalog.withID(link.ReleaseID) == nil &&
		(d.installed == nil || d.installed.ID != link.ReleaseID)
}

// neededOptionalLinks returns the optional links to what the jar's descriptor requires and nothing else provides.
func (c *connector) neededOptionalLinks(o *option) []release.Link {
	e, root := o.entry, o.node.root
	if e.Jar == nil || len(e.Jar.Depend) == 0 || root.plugin.RequireDependencies {
		return nil
	}
	var optional []release.Link
	for _, link := range e.Links {
		if c.isForAnotherPlatform(link, root) {
			optional = append(optional, release.Link{Name: link.Name, Project: link.Project})
		}
	}
	if optional = append(optional, e.OptionalLinks...); len(optional) == 0 {
		return nil
	}
	root.work.spend(len(e.Jar.Depend) * (len(c.nodes) + len(optional)) * lookupCost)
	missing := slices.DeleteFunc(slices.Clone(e.Jar.Depend), func(name string) bool {
		return e.answersTo(name) || root.plugin.ignores(name) || slices.Contains(c.server.Unmanaged, name) ||
			slices.ContainsFunc(c.declared(), func(n *node) bool { return slices.Contains(n.jarNames(), name) })
	})
	var needed []release.Link
	for _, link := range optional[:min(len(optional), maxLinks)] {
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
