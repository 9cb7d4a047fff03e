package resolve

import (
	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/intern"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// storedProject is a project as a Plugin's status has it. A nil one knows nothing.
type storedProject struct {
	key  storedKey
	rows []v1alpha1.AvailableVersion
	// recalled is shared with the other Plugins that have these very rows.
	recalled *intern.Table[storedKey, release.Project]
}

type storedKey struct {
	source   release.Source
	id, name string
	firstRow *v1alpha1.AvailableVersion
	rows     int
}

func (p *Planner) storedProject(source release.Source, id, name string, rows []v1alpha1.AvailableVersion) *storedProject {
	stored := &storedProject{key: storedKey{source: source, id: id, name: name, rows: len(rows)}, rows: rows, recalled: &p.recalled}
	if len(rows) > 0 {
		stored.key.firstRow = &rows[0]
	}
	return stored
}

// project is needed only while the repository is down, and is therefore not kept here.
func (s *storedProject) project() *release.Project {
	if s == nil {
		return nil
	}
	if known := s.recalled.Get(s.key); known != nil {
		return known
	}
	return s.recalled.Share(s.key, recallProject(release.Ref{Source: s.key.source}, s.key.id, s.key.name, s.rows))
}

// readReleases returns the IDs of the releases that have the facts of a jar.
func (s *storedProject) readReleases() (ids []string) {
	for i := 0; s != nil && i < len(s.rows); i++ {
		if s.rows[i].Jar != nil {
			ids = append(ids, s.rows[i].ID)
		}
	}
	return ids
}

func (s *storedProject) assetsOf(releaseID string) (assets []release.Asset) {
	for i := 0; s != nil && i < len(s.rows); i++ {
		if s.rows[i].ID == releaseID {
			assets = append(assets, recallAsset(&s.rows[i]))
		}
	}
	return assets
}

// recallLinked finds a dependency's project in the cache of any Plugin of the namespace, or returns nil.
func (n *namespace) recallLinked(ref release.Ref) *storedProject {
	for _, p := range n.pluginList {
		for _, linked := range p.cache.LinkedProjects {
			if linked.Source == string(ref.Source) && linked.Project == ref.Project {
				return n.planner.storedProject(ref.Source, linked.ProjectID, linked.ProjectName, linked.AvailableVersions)
			}
		}
	}
	return nil
}
