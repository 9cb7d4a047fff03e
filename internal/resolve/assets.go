package resolve

import (
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
	"mc.k8s.lex.la/minecraft-operator/internal/source/cache"
)

// want asks for a file to be read, and reports whether that has told anything new.
func (p *project) want(view *cache.View, key solver.FileKey) bool {
	index := slices.IndexFunc(p.listed.Releases, func(r release.Release) bool { return r.ID == key.ReleaseID })
	if index < 0 || slices.Contains(p.wanted[index], key.URL) {
		return false
	}
	p.wanted[index] = append(p.wanted[index], key.URL)
	changed := p.complete(view, index)
	return changed || p.listing.Unreadable[key] != ""
}

// complete puts what is known of a release's files in the place of the listed ones, and reports whether that is news.
func (p *project) complete(view *cache.View, index int) bool {
	var assets []release.Asset
	for _, listed := range p.listed.Releases[index].Assets {
		found := p.resolve(view, index, listed)
		for _, asset := range found {
			if asset.Unread() && asset != listed {
				// A link to a release's page has led to its files.
				assets = append(assets, p.resolve(view, index, asset)...)
			} else {
				assets = append(assets, asset)
			}
		}
	}
	r := &p.completed.Releases[index]
	if slices.Equal(r.Assets, assets) {
		return false
	}
	r.Assets = assets
	return true
}

// resolve returns what one file holds, or the file itself while that is not known.
func (p *project) resolve(view *cache.View, index int, listed release.Asset) []release.Asset {
	r := &p.listed.Releases[index]
	switch {
	case !listed.Unread():
		return []release.Asset{listed}
	case !slices.Contains(p.wanted[index], listed.File.URL):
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
	if p.remembered == nil {
		return nil
	}
	index := slices.IndexFunc(p.remembered.Releases, func(r release.Release) bool { return r.ID == releaseID })
	if index < 0 {
		return nil
	}
	var assets []release.Asset
	for _, known := range p.remembered.Releases[index].Assets {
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
