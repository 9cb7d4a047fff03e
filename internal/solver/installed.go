package solver

import (
	"path"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/release"
)

// matchInstalled gives each demand its installed jar: by project, or else by the Plugin's name, so that
// neither a new name nor a new source loses it. It returns the jars that have lost their Plugin.
func matchInstalled(demands []*demand, installed []lock.Plugin) (lost []*lock.Plugin) {
	var unclaimed []*lock.Plugin
	for i := range installed {
		was := &installed[i]
		at := slices.IndexFunc(demands, func(d *demand) bool {
			return d.was == nil && was.Project.Project != "" && d.catalog.ref == was.Project
		})
		if at >= 0 {
			demands[at].install(was)
		} else if !was.Added {
			unclaimed = append(unclaimed, was)
		}
	}
	for _, was := range unclaimed {
		at := slices.IndexFunc(demands, func(d *demand) bool {
			return slices.ContainsFunc(d.members, func(o *offer) bool { return o.plugin.Name == was.Resource })
		})
		switch {
		case at < 0:
			lost = append(lost, was)
		case demands[at].was == nil:
			demands[at].install(was)
		}
	}
	return lost
}

// install records the jar that the server has for this demand.
func (d *demand) install(was *lock.Plugin) {
	d.was = was
	if was.File.Hash == "" {
		d.installed = d.fromStatus(*was)
		return
	}
	var listed *entry
	if was.Project == d.catalog.ref {
		listed = d.catalog.withID(was.ReleaseID)
	}
	if listed != nil && listed.Jar != nil && listed.File.Hash == was.File.Hash && listed.Problem == "" {
		d.installed = listed
		return
	}
	d.installed = d.fromLock(was, listed)
}

// fromStatus describes an installed jar of which only the release's name is known.
func (d *demand) fromStatus(was lock.Plugin) *entry {
	listed := d.catalog.named(was.Version)
	if listed != nil {
		if listed.Problem == "" && (listed.Jar != nil || d.listing().Unreadable[listed.key()] == "") {
			return listed
		}
		was.ReleaseID, was.File = listed.ID, listed.File
	}
	if was.Jar.Name == "" {
		was.Jar.Name = d.likelyName()
	}
	was.Project = d.catalog.ref
	return d.fromLock(&was, listed)
}

// likelyName stands in for the descriptor name of a jar that cannot be read.
func (d *demand) likelyName() string {
	switch {
	case len(d.catalog.jarNames) > 0:
		return d.catalog.jarNames[0]
	case d.catalog.ref.Source == release.URL || d.catalog.name == "":
		return d.plugin.Name
	}
	return path.Base(d.catalog.name)
}

// fromLock describes an installed jar by the lock, and by its listed release where there still is one.
func (d *demand) fromLock(was *lock.Plugin, listed *entry) *entry {
	known := &release.Release{ID: was.ReleaseID, Name: was.Version, PublishedAt: was.PublishedAt}
	e := &entry{Release: known, Asset: &release.Asset{File: was.File, Jar: &was.Jar}, project: was.Project, unlisted: listed == nil}
	if listed != nil {
		known.Channel, known.PublishedAt, known.Links = listed.Channel, listed.PublishedAt, listed.Links
		if listed.File.Hash == was.File.Hash && listed.Problem == "" {
			e.File = listed.File
		}
		known.OptionalLinks = listed.OptionalLinks
		e.list, e.rank = listed.list, listed.rank
		return e
	}
	e.number()
	d.catalog.place(e)
	return e
}
