package solver

import (
	"path"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// dependency returns this server's demand for a linked project.
func (s *server) dependency(linked *offer) *demand {
	if d := s.dependencies[linked]; d != nil {
		return d
	}
	d := &demand{offer: linked}
	d.work.spend(recordCost + len(s.installed)*lookupCost)
	names := d.names()
	for i := range s.installed {
		was := &s.installed[i]
		// A status does not say which project a jar is from.
		byName := was.Project.Project == "" && was.Added && slices.Contains(names, was.Jar.Name)
		if d.was == nil && (byName || was.Project == linked.catalog.ref) {
			d.install(was, s.lockedPlatform())
		}
	}
	d.settle()
	s.dependencies[linked] = d
	return d
}

// jarNames returns every name that one of the project's read jars has or provides.
func (d *demand) jarNames() []string {
	if d.knownNames == nil {
		d.knownNames = append([]string{}, d.catalog.jarNames...)
		if d.installed != nil {
			d.knownNames = appendNames(d.knownNames, d.installed.Jar)
		}
	}
	return d.knownNames
}

func appendNames(names []string, jar *release.Jar) []string {
	if jar == nil {
		return names
	}
	if !slices.Contains(names, jar.Name) {
		names = append(names, jar.Name)
	}
	for _, name := range jar.Provides {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// names returns what a linked project itself is called, in its repository and in its jars.
func (d *demand) names() []string {
	d.work.spend(lookupCost + len(d.catalog.entries))
	names := []string{d.catalog.name}
	if d.was != nil {
		names = append(names, d.was.Jar.Name)
	}
	for _, e := range d.catalog.entries {
		if e.Jar != nil && !slices.Contains(names, e.Jar.Name) {
			names = append(names, e.Jar.Name)
		}
	}
	return names
}

// toIdentify returns the jar to read to learn a project's descriptor name, or nil if there is no need or no hope.
func (d *demand) toIdentify() *entry {
	if len(d.jarNames()) > 0 || len(d.catalog.entries) == 0 {
		return nil
	}
	if newest, _ := d.choose(filesOf(d.catalog.entries, d.catalog.entries[0]), platform{}); newest.Unread() && d.listing().Unreadable[newest.key()] == "" {
		return newest
	}
	return nil
}

// offersNothing reports whether a linked project is for another loader, or has been deleted. A link to it then
// binds only as far as the dependant's descriptor does.
func (d *demand) offersNothing() bool {
	listing := d.listing()
	deleted := listing.Trouble != nil && listing.Trouble.Reason == NotFound
	return d.installed == nil && (deleted || listing.Project != nil && len(d.catalog.entries) == 0)
}

// meantBy returns a test for the files of the release that has an upload with an id. No id means any release.
func (d *demand) meantBy(id string) func(*entry) bool {
	if id == "" {
		return func(*entry) bool { return true }
	}
	d.work.spend(len(d.catalog.entries))
	exact := d.catalog.withID(id)
	return func(e *entry) bool { return e.ID == id || exact != nil && e.rank == exact.rank }
}

// mayHaveBeen reports whether the project bears a name that its unread jars may have, although no read one does.
func (d *demand) mayHaveBeen(matches func(string) bool) bool {
	return len(d.jarNames()) > 0 && matches(path.Base(d.catalog.name)) && slices.ContainsFunc(d.eligible, func(e *entry) bool { return e.Unread() })
}

// rememberedLinks returns links to the added jars that a release relies on, where its repository no longer
// gives them: it is down, has dropped the release, or the author has removed the link.
func (s *server) rememberedLinks(o *option) []release.Link {
	n := o.node
	var links []release.Link
	n.work.spend(len(s.addedJars) * lookupCost)
	for _, was := range s.addedJars {
		if was.Project.Project == "" || sameProject(was.Project, n.catalog.ref) {
			continue
		}
		forgotten := o.entry == n.installed && !n.isAdded() && was.Resource == n.was.Resource &&
			(o.entry.unlisted || n.listing().Trouble != nil)
		if forgotten || dependsOn(o.entry.Jar, was) {
			links = append(links, release.Link{Name: was.Jar.Name, Project: was.Project})
		}
	}
	return links
}

func dependsOn(jar *release.Jar, other *lock.Plugin) bool {
	return jar != nil && jar.DependsOn(&other.Jar)
}
