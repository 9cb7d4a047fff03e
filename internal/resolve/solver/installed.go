package solver

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release/pick"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

// matchInstalled gives each demand its installed jar: by project, or else by the Plugin's name, so that
// neither a new name nor a new source loses it. It returns the jars that have lost their Plugin.
func matchInstalled(demands []*demand, installed []lock.Plugin, on platform) (lost []*lock.Plugin) {
	var unclaimed []*lock.Plugin
	for i := range installed {
		was := &installed[i]
		at := slices.IndexFunc(demands, func(d *demand) bool {
			return d.was == nil && was.Project.Project != "" && d.catalog.ref == was.Project
		})
		if at >= 0 {
			demands[at].install(was, on)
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
			demands[at].install(was, on)
		}
	}
	return lost
}

// install records the jar that the server has for this demand.
func (d *demand) install(was *lock.Plugin, on platform) {
	d.work.spend(recordCost + 2*len(d.catalog.entries))
	d.was = was
	if was.File.Hash == "" {
		d.installed = d.fromStatus(*was, on)
		return
	}
	var upload []*entry
	if was.Project == d.catalog.ref {
		upload = d.catalog.upload(was.ReleaseID)
	}
	listed := listedAs(was, upload)
	switch {
	case listed == nil && len(upload) > 0:
		d.installed = d.fromLock(was, upload[0], nil)
	case listed == nil:
		d.installed = d.fromLock(was, nil, nil)
		// The upload may have been replaced under its name, as is the rule behind a plain URL.
		if i := slices.IndexFunc(d.catalog.entries, func(e *entry) bool { return e.name() == was.Version }); i >= 0 {
			d.successor = d.catalog.entries[i]
		}
	case listed.Jar != nil && listed.JarHash() == was.JarHash():
		d.installed = listed
	case listed.download().Hash == was.File.Hash && was.Entry.Path == "":
		d.installed, d.duplicate = d.fromLock(was, listed, listed), listed
	default:
		// The link may have moved, or it is to a zip that may hold a jar that suits the server better.
		d.installed, d.successor = d.fromLock(was, listed, listed), listed
	}
}

// listedAs finds a locked jar among the files of its upload: by content, else by address, else as the only one.
func listedAs(was *lock.Plugin, upload []*entry) *entry {
	samePlace := func(e *entry) bool { return e.Jar == nil || e.Entry.Path == was.Entry.Path }
	for _, test := range []func(*entry) bool{
		func(e *entry) bool { return e.download().Hash == was.File.Hash && samePlace(e) },
		func(e *entry) bool { return e.download().URL == was.File.URL && samePlace(e) },
		func(*entry) bool { return len(upload) == 1 },
	} {
		if i := slices.IndexFunc(upload, test); i >= 0 {
			return upload[i]
		}
	}
	return nil
}

// fromStatus describes an installed jar of which only the release's name is known.
func (d *demand) fromStatus(was lock.Plugin, on platform) *entry {
	d.work.spend(len(d.catalog.entries) * lookupCost)
	var listed *entry
	if files := d.catalog.named(was.Version); len(files) > 0 {
		exact := slices.DeleteFunc(slices.Clone(files), func(e *entry) bool { return !version.SameName(e.name(), was.Version) })
		if len(exact) > 0 {
			files = exact
		}
		listed, _ = d.choose(files, on)
		if listed.Problem == "" && (listed.Jar != nil || d.listing().Unreadable[listed.key()] == "") {
			return listed
		}
		was.ReleaseID, was.File, d.duplicate = listed.ID, listed.download(), listed
	}
	if d.guessedName = was.Jar.Name == ""; d.guessedName {
		was.Jar.Name = d.likelyName()
	}
	was.Project = d.catalog.ref
	return d.fromLock(&was, listed, listed)
}

// likelyName stands in for the descriptor name of a jar that cannot be read.
func (d *demand) likelyName() string {
	switch {
	case len(d.catalog.jarNames) > 0:
		return d.catalog.jarNames[0]
	case d.catalog.ref.Source.IsAddress() || d.catalog.name == "":
		return d.plugin.Name
	}
	return path.Base(d.catalog.name)
}

// fromLock describes an installed jar by the lock, and by its upload and its file where those are still listed.
func (d *demand) fromLock(was *lock.Plugin, upload, file *entry) *entry {
	known := &release.Release{ID: was.ReleaseID, Build: was.Build, PublishedAt: was.PublishedAt}
	if upload != nil {
		*known = *upload.Release
	}
	known.Name = was.Version
	asset := &release.Asset{File: was.File, Entry: was.Entry, Jar: &was.Jar}
	if name, err := url.PathUnescape(path.Base(was.File.URL)); err == nil && strings.HasSuffix(name, ".jar") {
		asset.FileName = name
	}
	if file != nil {
		asset.FileName, asset.Primary = file.FileName, file.Primary
		if file.download().Hash == was.File.Hash && file.Problem == "" {
			asset.File = file.download()
			asset.File.Size = cmp.Or(asset.File.Size, was.File.Size)
		}
	}
	e := &entry{File: pick.NewFile(known, asset), project: was.Project, unlisted: upload == nil}
	if upload != nil {
		e.rank = upload.rank
	} else {
		d.catalog.place(e)
	}
	return e
}

// ranBefore reports whether a file is of a release that the server's previous lock had.
func (s *server) ranBefore(e *entry) bool {
	if s.Previous == nil {
		return false
	}
	s.run.work.spend(len(s.Previous.Plugins))
	return slices.ContainsFunc(s.Previous.Plugins, func(was lock.Plugin) bool {
		return was.Project == e.project && was.ReleaseID == e.ID
	})
}
