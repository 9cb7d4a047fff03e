package solver

import (
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// requirement is a set of options, of which something needs one or tolerates none.
type requirement struct {
	kind requirementKind
	// name is what people call the other plugin.
	name    string
	targets []*option
	// provider is the node that was expected to meet it, and exact the one release of it that would.
	provider *node
	exact    string
	// open is set while a fact is missing that may yet meet it: a linked project, or the name in its jar.
	open *offer
	// linker is the Plugin that links to the open project, if that may be another than the one in need.
	linker *node
	// pruned counts the leading targets that are known to be part of no solution.
	pruned int
}

type requirementKind uint8

const (
	// Needs.
	byDescriptor requirementKind = iota
	byLink
	// notAdded is a link that `dependencies: require` does not follow, and tooDeep one that is past maxDepth.
	notAdded
	tooDeep
	// byDependant is an added plugin's need for something that links to it.
	byDependant
	// Bans.
	incompatible
	sameName
	otherRelease
)

func (r *requirement) hopeless() bool {
	for r.pruned < len(r.targets) && r.targets[r.pruned].flaw != fine {
		r.pruned++
	}
	return r.open == nil && r.pruned == len(r.targets)
}

// chosen returns the target that the solution has, if any.
func (r *requirement) chosen() *option {
	for _, target := range r.targets {
		target.node.work.spend(1)
		if target.node.chosen == target {
			return target
		}
	}
	return nil
}

// addedKey tells apart the nodes of one dependency: each dependant admits releases by its own settings.
type addedKey struct {
	offer  *offer
	exempt bool
}

// connector turns what releases say about each other into requirements.
type connector struct {
	*model
	links   map[linkKey]*requirement
	depends map[string]*requirement
	// unknown is the first linked project that may turn out to provide any name, and linker its Plugin.
	unknown *offer
	linker  *node
}

type linkKey struct {
	root *node
	link release.Link
}

func (m *model) connect() {
	c := connector{model: m, links: map[linkKey]*requirement{}, depends: map[string]*requirement{}}
	for i := 0; i < len(m.nodes); i++ { //nolint:intrange // Following a link appends to m.nodes.
		for _, o := range m.nodes[i].options {
			if o.real() {
				c.followLinks(o)
			}
		}
	}
	c.reuseAdded()
	for _, n := range m.nodes {
		for _, o := range n.options {
			if o.real() {
				c.addDepends(o)
				c.addIncompatibilities(o)
			}
			if o.entry != nil && n.isAdded() {
				o.needs = append(o.needs, n.wanted)
			}
		}
	}
	m.banNamesakes()
	m.banDisagreement()
}

func (c *connector) followLinks(o *option) {
	for _, link := range slices.Concat(o.entry.Links, c.server.rememberedLinks(o), c.neededOptionalLinks(o)) {
		o.node.work.spend(judgementCost * lookupCost)
		if link.Incompatible || c.isForAnotherPlatform(link, o.node.root) {
			continue
		}
		key := linkKey{o.node.root, link}
		r, seen := c.links[key]
		if !seen {
			if r = c.resolveLink(o.node, link); r != nil && (r.provider == nil || r.provider.isAdded()) {
				r.hopeFor(c.declared())
			}
			c.links[key] = r
		}
		if r == nil || r.provider == o.node {
			continue
		}
		o.needs = append(o.needs, r)
		if r.provider != nil && r.provider.isAdded() {
			r.provider.wanted.targets = append(r.provider.wanted.targets, o)
		}
	}
}

// resolveLink finds what meets a link. It returns nil for one that asks for nothing.
func (c *connector) resolveLink(from *node, link release.Link) *requirement {
	from.work.spend(recordCost + len(c.nodes)*lookupCost)
	r := &requirement{kind: byLink, name: link.Name}
	if c.bundles(link.Name) || link.Name == "" && link.Project.Project == "" || c.ignoresLink(from.root, link) {
		return nil
	}
	if c.meetByProject(r, link.Project, link.ReleaseID) || c.meetByName(r, []string{link.Name}) {
		return r
	}
	if c.server.hasUnmanaged(link.Name) {
		return nil
	} else if link.Project.Project == "" {
		return r
	}
	linked := c.server.run.linkedOffer(link.Project, from.root.plugin)
	if r.name == "" {
		r.name = linked.catalog.name
	}
	if linked.listing().Pending {
		r.open = linked
		c.await(linked, from.root)
		return r
	}
	d := c.server.dependency(linked)
	names := d.names()
	if c.meetByProject(r, linked.catalog.ref, link.ReleaseID) || c.meetByName(r, names) {
		return r
	}
	if d.offersNothing() || slices.ContainsFunc(names, c.bundles) || slices.ContainsFunc(names, c.server.hasUnmanaged) {
		return nil
	}
	switch {
	case from.root.plugin.RequireDependencies:
		r.kind = notAdded
	case from.depth >= maxDepth:
		r.kind = tooDeep
	default:
		r.offer(c.addedNode(d, from), link.ReleaseID)
	}
	if len(r.targets) == 0 && d.toIdentify() != nil {
		r.open = linked
	}
	return r
}

// offer makes a node's releases the targets: all of them, or the one that has an upload with an id.
func (r *requirement) offer(n *node, id string) {
	n.work.spend(2 * len(n.options))
	if r.provider == nil {
		r.provider, r.exact = n, id
	}
	means := n.meantBy(id)
	for _, o := range n.options {
		if o.entry != nil && means(o.entry) {
			r.targets = append(r.targets, o)
		}
	}
}

func (c *connector) meetByProject(r *requirement, project release.Ref, id string) bool {
	for _, n := range c.declared() {
		if project.Project != "" && sameProject(n.catalog.ref, project) {
			r.offer(n, id)
		}
	}
	if r.provider != nil && r.name == "" {
		r.name = r.provider.catalog.name
	}
	return r.provider != nil
}

// meetByName lets the Plugins that have or provide one of the names meet a link. Repositories spell names loosely.
func (c *connector) meetByName(r *requirement, names []string) bool {
	matches := func(name string) bool {
		return name != "" && slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
	}
	for _, n := range c.declared() {
		if matches(n.catalog.name) {
			r.offer(n, "")
		} else {
			r.gather(n, matches)
		}
	}
	return r.provider != nil
}

// gather adds the options of a node whose jars answer to a name. An unread jar is taken to be like the others
// of its project, and is read before it is locked.
func (r *requirement) gather(n *node, matches func(string) bool) {
	n.work.spend((2 + len(n.jarNames())) * lookupCost)
	// Where a plugin has been renamed, its project still bears the name that the older jars have.
	if !slices.ContainsFunc(n.jarNames(), matches) && !n.mayHaveBeen(matches) {
		return
	}
	if r.provider == nil {
		r.provider = n
	}
	n.work.spend(len(n.options) * lookupCost)
	for _, o := range n.options {
		if e := o.entry; e != nil && (e.Jar == nil || matches(e.Jar.Name) || slices.ContainsFunc(e.Jar.Provides, matches)) {
			r.targets = append(r.targets, o)
		}
	}
}

func (m *model) declared() []*node { return m.nodes[:len(m.server.demands)] }

func (c *connector) addedNode(d *demand, from *node) *node {
	key := addedKey{d.offer, from.exempt}
	if c.added[key] == nil {
		n := &node{demand: d, root: from.root, depth: from.depth + 1, exempt: from.exempt, wanted: &requirement{kind: byDependant}}
		c.added[key] = n
		c.add(n)
	}
	return c.added[key]
}

func (c *connector) addDepends(o *option) {
	if o.entry.Jar == nil || slices.ContainsFunc(o.needs, func(r *requirement) bool { return r.open != nil }) {
		return
	}
	for _, name := range o.entry.Jar.Depend {
		o.node.work.spend(judgementCost + len(c.server.Unmanaged))
		if o.entry.answersTo(name) || c.ignoresName(o, name) {
			continue
		}
		if c.depends[name] == nil {
			c.depends[name] = c.resolveDepend(name)
		}
		// A Plugin for the name goes first, since its jar will take the place of one that was put there by hand.
		if r := c.depends[name]; r.provider != nil || !slices.Contains(c.server.Unmanaged, name) {
			o.needs = append(o.needs, r)
		}
	}
}

func (c *connector) resolveDepend(name string) *requirement {
	r := &requirement{kind: byDescriptor, name: name}
	for _, n := range c.nodes {
		r.gather(n, func(other string) bool { return other == name })
	}
	r.hopeFor(c.nodes)
	c.leaveOpen(r)
	return r
}

// hopeFor adds the unread jars that may turn out to provide anything: each node's favourite, and all those of a
// project of which none has been read. A solution that relies on one has it read.
func (r *requirement) hopeFor(nodes []*node) {
	for _, n := range nodes {
		for _, o := range n.options {
			n.work.spend(2)
			if o.entry == nil {
				continue
			}
			if o.entry.Unread() {
				r.targets = append(r.targets, o)
			}
			if len(n.jarNames()) > 0 {
				break
			}
		}
	}
}
