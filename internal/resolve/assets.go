package resolve

import (
	"cmp"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
	"mc.k8s.lex.la/minecraft-operator/internal/source/cache"
)

// openedRelease is a listed release, and what has been asked and learnt of its files.
type openedRelease struct {
	listed *release.Release
	// wanted holds the addresses of the files that the solver has asked for.
	wanted []string
	// read is a copy of listed with the facts of its jars. It is nil while there are none.
	read *release.Release
}

// open returns nil for an ID that is not listed.
func (p *project) open(id string) *openedRelease {
	if i := slices.IndexFunc(p.opened, func(r openedRelease) bool { return r.listed.ID == id }); i >= 0 {
		return &p.opened[i]
	}
	for i := range p.listed.Releases {
		if r := &p.listed.Releases[i]; r.ID == id {
			p.opened = append(p.opened, openedRelease{listed: r})
			return &p.opened[len(p.opened)-1]
		}
	}
	return nil
}

// want asks for a file to be read, and reports whether that has told anything new.
func (p *project) want(view *cache.View, key solver.FileKey) bool {
	r := p.open(key.ReleaseID)
	if r == nil || slices.Contains(r.wanted, key.URL) {
		return false
	}
	r.wanted = append(r.wanted, key.URL)
	changed := p.complete(view, r)
	return changed || p.listing.Unreadable[key] != ""
}

// complete puts what is known of a release's files in the place of the listed ones, and reports whether that is news.
func (p *project) complete(view *cache.View, r *openedRelease) bool {
	var assets []release.Asset
	for _, listed := range r.listed.Assets {
		found := p.resolve(view, r, listed)
		for _, asset := range found {
			if asset.Unread() && asset != listed {
				// A link to a release's page has led to its files.
				assets = append(assets, p.resolve(view, r, asset)...)
			} else {
				assets = append(assets, asset)
			}
		}
	}
	if slices.Equal(cmp.Or(r.read, r.listed).Assets, assets) {
		return false
	}
	r.read = p.shared.withAssets(r.listed, assets)
	return true
}

// resolve returns what one file holds, or the file itself while that is not known.
func (p *project) resolve(view *cache.View, opened *openedRelease, listed release.Asset) []release.Asset {
	r := opened.listed
	switch {
	case !listed.Unread():
		return []release.Asset{listed}
	case !slices.Contains(opened.wanted, listed.File.URL):
		if known := p.rememberedAssets(r.ID, listed); known != nil && listed.File.Hash != "" && isComplete(known[0].Jar) {
			return known
		}
		return []release.Asset{listed}
	}
	asker, query := p.asker, p.query
	asker.FreshAfter, query.Name = p.fetchedAt, p.listed.Name
	found, state := view.Inspect(asker, query, r, listed)
	switch {
	case state.Pending:
		p.pendingSince = schedule.Earliest(p.pendingSince, state.PendingSince)
		return []release.Asset{listed}
	case state.Known():
		return found
	}
	if known := p.rememberedAssets(r.ID, listed); known != nil {
		return known
	}
	if p.listing.Unreadable == nil {
		p.listing.Unreadable = map[solver.FileKey]string{}
	}
	p.listing.Unreadable[solver.FileKey{ReleaseID: r.ID, URL: listed.File.URL}] = state.Err.Error()
	return []release.Asset{listed}
}

// isComplete is false for facts from an operator that looked only at the main class.
func isComplete(facts *release.Jar) bool { return facts.MaxJava >= facts.Java }

// rememberedAssets returns the plugins that status records for a listed file. Only a published hash proves that
// the file is still the same; without one they are a last resort.
func (p *project) rememberedAssets(releaseID string, listed release.Asset) []release.Asset {
	var assets []release.Asset
	for _, known := range p.remembered.assetsOf(releaseID) {
		switch {
		case known.Jar == nil:
		case known.File.Hash == listed.File.Hash:
			assets = append(assets, listed.Holding(&known))
		case listed.File.Hash == "" && (known.File.URL == listed.File.URL || listed.FileName == ""):
			// A link with no name is the only one of its release, and may have led to another address.
			assets = append(assets, known)
		}
	}
	return assets
}
