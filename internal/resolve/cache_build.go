package resolve

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
)

const (
	// MaxCacheSize bounds the JSON of a PluginPlan's Cache.
	MaxCacheSize = 100_000
	// recentReleases is how many of the newest releases are kept although a newer one has the same list.
	recentReleases = 10
	// listOverhead is room for the key and the brackets of a list.
	listOverhead = len(`"availableVersions":[],`)
)

// worth says which releases to keep if not all fit.
type worth int

const (
	worthInUse worth = iota
	// worthFrontier is the newest release for some Minecraft versions, or one that the solver has looked at.
	worthFrontier
	worthRecent
)

// shelf is one project's part of a cache.
type shelf struct {
	ref     release.Ref
	entries []shelfEntry
}

type shelfEntry struct {
	stored []v1alpha1.AvailableVersion
	worth  worth
	kept   bool
}

// buildCache depends only on the projects, the releases in use and the cache before, so that building it
// again gives the same bytes.
func (n *namespace) buildCache(p *plugin) v1alpha1.ReleaseCache {
	cache := v1alpha1.ReleaseCache{
		LastFetched: storedTime(p.project.fetchedAt), CachedSource: p.digest,
		ProjectID: p.project.completed.Ref.Project, ProjectName: p.project.completed.Name,
	}
	room := MaxCacheSize - sizeOf(cache) - 2*listOverhead
	shelves := []shelf{n.shelve(p.solver, p.project, p.cache.AvailableVersions)}
	for i := 0; i < len(shelves); i++ {
		for _, ref := range shelves[i].links() {
			linked := n.linked[ref]
			if linked == nil || linked.completed == nil || slices.ContainsFunc(shelves[1:], func(s shelf) bool { return s.ref == ref }) {
				continue
			}
			header := v1alpha1.LinkedProject{Source: string(ref.Source), Project: ref.Project, ProjectID: linked.completed.Ref.Project, ProjectName: linked.completed.Name}
			if size := sizeOf(header) + listOverhead; size <= room {
				room -= size
				cache.LinkedProjects = append(cache.LinkedProjects, header)
				before := cmp.Or(findLinked(&p.cache, ref), &header).AvailableVersions
				shelves = append(shelves, n.shelve(solver.Plugin{Ref: ref, Channel: p.solver.Channel}, linked, before))
			}
		}
	}
	fill(shelves, room)
	cache.AvailableVersions = shelves[0].kept()
	for i := range cache.LinkedProjects {
		cache.LinkedProjects[i].AvailableVersions = shelves[i+1].kept()
	}
	return cache
}

// shelve lists, newest first, the releases of a project that are in use or could be chosen.
func (n *namespace) shelve(settings solver.Plugin, from *project, before []v1alpha1.AvailableVersion) shelf {
	settings.Listing = solver.Listing{Project: from.completed}
	eligible := map[string]bool{}
	for _, r := range solver.Eligible(&settings) {
		eligible[r.ID] = true
	}
	result := shelf{ref: settings.Ref}
	spans := map[version.Span]bool{}
	for _, r := range solver.Order(from.completed) {
		_, inUse := n.inUse[releaseKey{from.completed.Ref, r.ID}]
		span, entry := version.ParseList(r.Minecraft), shelfEntry{worth: worthInUse}
		switch {
		case inUse:
		case eligible[r.ID] && (!spans[span] || slices.ContainsFunc(r.Assets, func(a release.Asset) bool { return a.Jar != nil })):
			entry.worth = worthFrontier
		case eligible[r.ID] && len(result.entries) < recentReleases:
			entry.worth = worthRecent
		default:
			continue
		}
		spans[span] = true
		entry.stored = storeRelease(r, from.completed.Ref.File, from.fetchedAt, before)
		result.entries = append(result.entries, entry)
	}
	return result
}

func (s *shelf) links() []release.Ref {
	var refs []release.Ref
	for i := range s.entries {
		for _, link := range s.entries[i].stored[0].Links {
			refs = append(refs, release.Ref{Source: release.Source(link.Source), Project: link.Project})
		}
	}
	return refs
}

func fill(shelves []shelf, room int) {
	for w := worthInUse; w <= worthRecent; w++ {
		for _, s := range shelves {
			for i := range s.entries {
				if entry := &s.entries[i]; entry.worth == w {
					if size := sizeOf(entry.stored); size <= room {
						room, entry.kept = room-size, true
					}
				}
			}
		}
	}
}

func (s *shelf) kept() []v1alpha1.AvailableVersion {
	var kept []v1alpha1.AvailableVersion
	for i := range s.entries {
		if s.entries[i].kept {
			kept = append(kept, s.entries[i].stored...)
		}
	}
	return kept
}

// sizeOf counts a value and the comma after it. What cannot be encoded fits nowhere.
func sizeOf(value any) int {
	data, err := json.Marshal(value)
	if err != nil {
		return math.MaxInt32
	}
	return len(data) + 1
}
