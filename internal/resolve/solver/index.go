package solver

import (
	"cmp"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release/pick"
)

// Index is what a project's uploads say whichever of their files is meant: their names, lists and order.
// It never changes, so all Plugins of the project can share one.
type Index struct {
	// uploads have no file. They are newest first.
	uploads []entry
	history history
	// ranks is keyed by rank.key.
	ranks map[string]*rank
	// hasLists is true if any release lists Minecraft versions.
	hasLists bool
	// unnamed is true if an upload takes its name from its jar, so that the index depends on what has been read.
	unnamed bool
}

// NewIndex prepares a project for Listing.Index.
func NewIndex(project *release.Project) *Index { return newIndex(project, nil) }

func newIndex(project *release.Project, read map[string]*release.Release) *Index {
	index := &Index{uploads: make([]entry, len(project.Releases)), ranks: make(map[string]*rank, len(project.Releases))}
	ranks := make([]*rank, 0, len(project.Releases))
	for i := range project.Releases {
		r, named := &project.Releases[i], &release.Asset{}
		if r.Name == "" {
			index.unnamed, named = true, pick.Candidates(cmp.Or(read[r.ID], r), project.Ref.File)[0]
		}
		e := &index.uploads[i]
		e.File = pick.NewFile(r, named)
		e.Asset, index.hasLists = nil, index.hasLists || !e.List.IsEmpty()
		if e.rank = index.ranks[releaseKey(e)]; e.rank != nil {
			e.rank.join(e)
			continue
		}
		e.rank = newRank(e)
		index.ranks[e.rank.key], ranks = e.rank, append(ranks, e.rank)
	}
	index.history = newHistory(ranks)
	slices.SortFunc(index.uploads, func(a, b entry) int {
		if a.rank != b.rank {
			return b.rank.compare(a.rank)
		}
		return cmp.Or(cmp.Compare(a.Channel, b.Channel), b.PublishedAt.Compare(a.PublishedAt), strings.Compare(b.ID, a.ID))
	})
	return index
}
