package solver

import (
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

func (c *connector) addIncompatibilities(o *option) {
	for _, link := range o.entry.Links {
		o.node.work.spend(judgementCost * lookupCost)
		if !link.Incompatible {
			continue
		}
		key := linkKey{link: link}
		if c.links[key] == nil {
			c.links[key] = c.resolveIncompatibility(link)
		}
		if r := c.links[key]; len(r.targets) > 0 && !sameProject(link.Project, o.node.catalog.ref) && r.provider != o.node {
			o.bans = append(o.bans, r)
		}
	}
}

func (c *connector) resolveIncompatibility(link release.Link) *requirement {
	r := &requirement{kind: incompatible, name: link.Name}
	for _, n := range c.nodes {
		n.work.spend(lookupCost)
		if link.Project.Project != "" && (sameProject(n.catalog.ref, link.Project) || sameProject(n.linked, link.Project)) {
			r.offer(n, link.ReleaseID)
		} else if link.Name != "" && link.ReleaseID == "" {
			r.gather(n, func(name string) bool { return strings.EqualFold(name, link.Name) })
		}
	}
	return r
}

// banNamesakes keeps two projects whose jars have one descriptor name apart.
func (m *model) banNamesakes() {
	holders := map[string][]*node{}
	for _, n := range m.nodes {
		for _, name := range n.jarNames() {
			for _, other := range holders[name] {
				if !n.twinOf(other) {
					banName(n, other, name)
					banName(other, n, name)
				}
			}
			holders[name] = append(holders[name], n)
		}
	}
}

func banName(n, other *node, name string) {
	n.work.spend(4*recordCost + (len(n.options)+len(other.options))*judgementCost)
	named := func(o *option) bool { return o.entry != nil && o.entry.Jar != nil && o.entry.Jar.Name == name }
	if r := (&requirement{kind: sameName, provider: other, targets: where(other.options, named)}); len(r.targets) > 0 {
		for _, o := range where(n.options, named) {
			o.bans = append(o.bans, r)
		}
	}
}

// twinOf reports whether two nodes stand for one dependency under different settings.
func (n *node) twinOf(other *node) bool {
	return n.isAdded() && other.isAdded() && n.catalog.ref == other.catalog.ref
}

// banDisagreement makes twins that are both needed take the same jar.
func (m *model) banDisagreement() {
	added := m.nodes[len(m.server.demands):]
	for i, n := range added {
		n.work.spend(i)
		for _, twin := range added[:i] {
			if !n.twinOf(twin) {
				continue
			}
			for _, o := range n.options[1:] {
				n.work.spend(recordCost + len(twin.options)*judgementCost)
				others := slices.DeleteFunc(slices.Clone(twin.options[1:]), func(other *option) bool {
					return other.entry.ID == o.entry.ID && other.entry.JarHash() == o.entry.JarHash()
				})
				o.bans = append(o.bans, &requirement{kind: otherRelease, provider: twin, targets: others})
			}
		}
	}
}
