package plugin

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

func TestAReleaseKeepsTheDateOnWhichItWasFirstRecorded(t *testing.T) {
	earlier, now := &metav1.Time{Time: time.Unix(1000, 0)}, &metav1.Time{Time: time.Unix(2000, 0)}
	cacheOf := func(rows ...v1alpha1.AvailableVersion) *v1alpha1.ReleaseCache {
		cache := &v1alpha1.ReleaseCache{LastFetched: now, AvailableVersions: rows}
		cache.LinkedProjects = []v1alpha1.LinkedProject{{Project: "library", AvailableVersions: cache.DeepCopy().AvailableVersions}}
		return cache
	}
	type row = v1alpha1.AvailableVersion
	cache := cacheOf(row{ID: "new"}, row{ID: "old"}, row{ID: "old"})
	dateReleases(cache, cacheOf(row{ID: "old", CachedAt: earlier}, row{ID: "old"}))
	for _, rows := range [][]row{cache.AvailableVersions, cache.LinkedProjects[0].AvailableVersions} {
		for i, want := range []*metav1.Time{now, earlier, nil} {
			if !rows[i].CachedAt.Equal(want) {
				t.Errorf("row %d has %v, want %v", i, rows[i].CachedAt, want)
			}
		}
	}
}
