package solver

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// offer is what a project has for one Plugin, or for its dependencies, before any server is considered.
type offer struct {
	// plugin holds the settings. For a dependency they are made from its dependant's.
	plugin  *Plugin
	catalog *catalog
	work    *meter
	// linked is the key in Problem.Linked, or zero.
	linked release.Ref
	// allowed fits the settings, and ripe is the part of it that is old enough. Both are newest first.
	allowed, ripe []*entry
}

// linkedKey tells apart the settings under which a dependency can be added.
type linkedKey struct {
	ref     release.Ref
	channel release.Channel
	delay   time.Duration
}

// makeOffers reads the releases of every Plugin, as far as the budget goes. It starts with the shortest
// listings, so that those which it leaves out are the longest.
func (r *run) makeOffers() {
	plugins := make([]*Plugin, len(r.Plugins))
	for i := range plugins {
		plugins[i] = &r.Plugins[i]
	}
	slices.SortFunc(plugins, func(a, b *Plugin) int {
		return cmp.Or(a.Listing.length()-b.Listing.length(), strings.Compare(a.Name, b.Name))
	})
	r.work.attempt(offerBudget, func() {
		for _, plugin := range plugins {
			r.offers[plugin.Name] = r.newOffer(plugin)
		}
	})
	for _, plugin := range plugins[len(r.offers):] {
		plugin = withoutReleases(plugin)
		r.offers[plugin.Name] = &offer{plugin: plugin, catalog: r.catalogOf(plugin), work: r.work}
	}
}

func (l *Listing) length() int {
	if l.Project == nil {
		return 0
	}
	return len(l.Project.Releases)
}

func (r *run) newOffer(plugin *Plugin) *offer {
	o := &offer{plugin: plugin, catalog: r.catalogOf(plugin), work: r.work}
	r.work.spend(len(o.catalog.entries) * (judgementCost + lookupCost*len(plugin.Exclude)))
	o.allowed = o.catalog.allowedBy(plugin)
	o.ripe = make([]*entry, 0, len(o.allowed))
	for _, e := range o.allowed {
		if plugin.Pin != "" || e.project.Source == release.URL || r.ripe(e.PublishedAt, plugin.Delay) {
			o.ripe = append(o.ripe, e)
		}
	}
	return o
}

func (r *run) catalogOf(plugin *Plugin) *catalog {
	project := plugin.Listing.Project
	if project == nil {
		return &catalog{ref: plugin.Ref, name: plugin.Ref.Project, Index: &Index{}}
	}
	if r.catalogs[project] == nil {
		r.work.spend(len(project.Releases) * entryCost)
		c := newCatalog(&plugin.Listing)
		r.work.spend(max(0, len(c.entries)-len(project.Releases)) * entryCost)
		r.catalogs[project] = c
	}
	return r.catalogs[project]
}

// linkedOffer returns a dependency's releases under its dependant's channel and delay. It is pending until
// the project has been fetched.
func (r *run) linkedOffer(ref release.Ref, dependant *Plugin) *offer {
	key := linkedKey{ref, dependant.Channel, dependant.Delay}
	if r.linked[key] == nil {
		listing, fetched := r.Linked[ref]
		listing.Pending = listing.Pending || !fetched
		r.linked[key] = r.newOffer(&Plugin{Ref: ref, Listing: listing, Channel: key.channel, Delay: key.delay})
		r.linked[key].linked = ref
	}
	return r.linked[key]
}

// ripe reports whether something is old enough, and otherwise remembers when it will be.
func (r *run) ripe(published time.Time, delay time.Duration) bool {
	due := published.Add(delay)
	if !due.After(r.Now) {
		return true
	}
	if r.changesAt.IsZero() || due.Before(r.changesAt) {
		r.changesAt = due
	}
	return false
}

func (o *offer) listing() *Listing { return &o.plugin.Listing }

// pin returns the pinned release, or nil if there is no pin or no such release.
func (o *offer) pin() *entry {
	if o.plugin.Pin == "" || len(o.allowed) == 0 {
		return nil
	}
	return o.allowed[0]
}

// sameProject ignores which of a project's files is meant.
func sameProject(a, b release.Ref) bool { return a.Source == b.Source && a.Project == b.Project }
