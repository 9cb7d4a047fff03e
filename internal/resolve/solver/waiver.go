package solver

import (
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// hasUnmanaged reports whether a jar that was put there by hand has a name, as loosely as repositories spell it.
func (s *server) hasUnmanaged(name string) bool { return containsFold(s.Unmanaged, name) }

// ignores reports whether ignoreDependencies has a name or a project.
func (p *Plugin) ignores(name string) bool { return containsFold(p.Ignore, name) }

func containsFold(names []string, name string) bool {
	return name != "" && slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// ignoresLink reports whether a Plugin waives a link, by any of the names of the project behind it that are known yet.
func (c *connector) ignoresLink(root *node, link release.Link) bool {
	return len(root.plugin.Ignore) > 0 && slices.ContainsFunc(c.namesBehind(root, link), root.plugin.ignores)
}

// ignoresName reports whether a Plugin waives a name in a descriptor: itself, or through the project that has it.
func (c *connector) ignoresName(o *option, name string) bool {
	root := o.node.root
	if len(root.plugin.Ignore) == 0 {
		return false
	}
	return root.plugin.ignores(name) || slices.ContainsFunc(slices.Concat(o.entry.Links, o.entry.OptionalLinks), func(link release.Link) bool {
		return !link.Incompatible && c.ignoresLink(root, link) && slices.Contains(c.namesBehind(root, link), name)
	})
}

// namesBehind returns what a linked project is called. Until its jar has been read, a name that nothing else has stays open.
func (c *connector) namesBehind(root *node, link release.Link) []string {
	root.work.spend(len(c.nodes) + len(root.plugin.Ignore)*lookupCost)
	names := []string{link.Name, link.Project.Project}
	if link.Project.Project == "" {
		return names
	}
	if i := slices.IndexFunc(c.declared(), func(n *node) bool { return sameProject(n.catalog.ref, link.Project) }); i >= 0 {
		return append(names, c.nodes[i].names()...)
	}
	linked := c.server.run.linkedOffer(link.Project, root.plugin)
	if linked.listing().Pending {
		c.await(linked, root)
		return names
	}
	d := c.server.dependency(linked)
	if d.toIdentify() != nil {
		c.await(linked, root)
	}
	return append(names, d.names()...)
}
