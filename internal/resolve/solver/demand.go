package solver

import (
	"cmp"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

// demand is one project that one server may run: asked for by its Plugins, or linked as a dependency.
type demand struct {
	// offer is that of the Plugin whose settings apply.
	*offer
	// members are the Plugins that ask for the project, by name. A dependency has none.
	members  []*offer
	optional bool
	// pinned is the newest pin among the members, as one of that release's files.
	pinned *entry
	// installed is the jar that the server has, and was is its record in the lock.
	installed *entry
	was       *lock.Plugin
	// duplicate is the listed file that installed stands for, and successor the one that may have replaced it at its address.
	duplicate, successor *entry
	// guessedName is true if nothing tells the installed jar's descriptor name.
	guessedName bool
	// eligible is newest first. Those older than floor are only for a server that takes back an upgrade.
	eligible []*entry
	floor    *entry
	// suited caches candidates.
	suited map[platform][]*entry
	// lists spans the lists of every release that the settings allow.
	lists version.Span
	// knownNames caches jarNames.
	knownNames []string
}

// mergeOffers makes one demand of the offers of each project. The result is ordered by Plugin name.
func mergeOffers(offers []*offer) []*demand {
	var demands []*demand
	byProject := map[release.Ref]*demand{}
	for _, o := range offers {
		d := byProject[o.catalog.ref]
		if d == nil || o.catalog.ref.Project == "" {
			d = &demand{offer: o, optional: true}
			byProject[o.catalog.ref] = d
			demands = append(demands, d)
		}
		d.members = append(d.members, o)
		d.optional = d.optional && o.plugin.Optional
	}
	for _, d := range demands {
		d.chooseLead()
	}
	return demands
}

// chooseLead lets the first Plugin that follows the latest release lead, or else the one with the newest pin.
func (d *demand) chooseLead() {
	for _, o := range d.members {
		if pin := o.pin(); pin != nil && (d.pinned == nil || compare(pin, d.pinned) > 0) {
			d.offer, d.pinned = o, pin
		}
	}
	if i := slices.IndexFunc(d.members, func(o *offer) bool { return o.plugin.Pin == "" }); i >= 0 {
		d.offer = d.members[i]
	}
	if d.pinned != nil {
		d.pinned = cmp.Or(d.catalog.withID(d.pinned.ID), d.pinned)
	}
}

// settle works out which releases are eligible.
func (d *demand) settle() {
	d.work.spend(len(d.allowed) * lookupCost)
	d.eligible = d.ripe
	if d.pinned != nil && d.plugin.Pin == "" {
		d.eligible = append(newerThan(d.ripe, d.pinned), d.pinnedFiles()...)
	}
	switch {
	case d.installed == nil:
	case d.keepsInstalled():
		d.addInstalled()
	case d.installed.JarHash() == "" && d.installed.unlisted && d.catalog.ref.Source != release.URL && d.allowsInstalled():
		// A status gives only the name of this release, so only its number can keep older ones out.
		d.eligible = slices.DeleteFunc(slices.Clone(d.eligible), func(e *entry) bool {
			return e.Title.Number.Compare(d.installed.Title.Number) < 0
		})
	}
	for _, e := range d.allowed {
		d.lists = d.lists.Join(e.List)
	}
	if d.floor != nil {
		d.lists = d.lists.Join(d.floor.List)
	}
}

// pinnedFiles returns the files that the newest pin means.
func (d *demand) pinnedFiles() []*entry {
	return slices.DeleteFunc(slices.Clone(filesOf(d.catalog.entries, d.pinned)), func(e *entry) bool { return !d.isPin(e) })
}

// keepsInstalled reports whether the installed jar counts as one of the project's eligible releases.
func (d *demand) keepsInstalled() bool {
	e := d.installed
	return len(d.catalog.entries) > 0 && e.project == d.catalog.ref && (!e.unlisted || e.JarHash() != "") && d.allowsInstalled()
}

func (d *demand) allowsInstalled() bool {
	e := d.installed
	if d.plugin.Pin != "" {
		return e.Title.Matches(d.plugin.Pin)
	}
	return d.plugin.admits(e) && (d.pinned == nil || compare(e, d.pinned) >= 0)
}

func (d *demand) addInstalled() {
	e := d.installed
	d.floor = e
	if d.plugin.Pin != "" && d.pinned == nil {
		d.pinned = e
	}
	if d.listing().Trouble != nil {
		d.eligible = []*entry{e}
		return
	}
	var newer, older []*entry
	for _, other := range d.eligible {
		switch {
		case other == e || other == d.duplicate:
		case other.rank == e.rank || d.replaces(other):
			newer = append(newer, other)
		case d.plugin.Pin == "":
			older = append(older, other)
		}
	}
	d.eligible = append(append(newer, e), older...)
}

// replaces reports whether a file would be an update of the installed one: it is of a newer release, or
// another file of the same. What a plain URL serves is always the newest.
func (d *demand) replaces(e *entry) bool {
	old := d.installed
	switch {
	case e == old || e == d.duplicate:
		return false
	case e.rank == old.rank || e.project.Source == release.URL:
		return e.JarHash() != old.JarHash()
	}
	return compare(e, old) > 0
}

// isPin reports whether a file is of the pinned release, and so usable whatever its support.
func (d *demand) isPin(e *entry) bool {
	switch {
	case e == d.pinned || d.plugin.Pin != "" && e.Title.Matches(d.plugin.Pin):
		return true
	case d.pinned == nil || e.rank != d.pinned.rank:
		return false
	}
	d.work.spend(len(d.members) * lookupCost)
	return slices.ContainsFunc(d.members, func(o *offer) bool { return o.plugin.Pin != "" && e.Title.Matches(o.plugin.Pin) })
}

// newerThan returns the head of a list that is newest first. Appending to it copies it.
func newerThan(entries []*entry, e *entry) []*entry {
	n := 0
	for n < len(entries) && compare(entries[n], e) > 0 {
		n++
	}
	return entries[:n:n]
}
