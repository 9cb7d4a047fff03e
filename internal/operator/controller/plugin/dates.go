package plugin

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// dateReleases fills in cachedAt. It is in the stored status alone, so that Plugins can share their releases in memory.
func dateReleases(cache, stored *v1alpha1.ReleaseCache) {
	if stored.CachedSource != cache.CachedSource {
		stored = &v1alpha1.ReleaseCache{}
	}
	date(cache.AvailableVersions, stored.AvailableVersions, cache.LastFetched)
	for _, linked := range cache.LinkedProjects {
		var before []v1alpha1.AvailableVersion
		same := func(other v1alpha1.LinkedProject) bool {
			return other.Source == linked.Source && other.Project == linked.Project
		}
		if i := slices.IndexFunc(stored.LinkedProjects, same); i >= 0 {
			before = stored.LinkedProjects[i].AvailableVersions
		}
		date(linked.AvailableVersions, before, cache.LastFetched)
	}
}

// date sets cachedAt in the first row of each release.
func date(rows, before []v1alpha1.AvailableVersion, fetched *metav1.Time) {
	known := map[string]*metav1.Time{}
	for i := range before {
		known[before[i].ID] = cmp.Or(known[before[i].ID], before[i].CachedAt)
	}
	for i := range rows {
		if i == 0 || rows[i].ID != rows[i-1].ID {
			rows[i].CachedAt = cmp.Or(known[rows[i].ID], fetched).DeepCopy()
		}
	}
}
