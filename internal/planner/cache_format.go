package planner

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/release"
)

// digestOf is stored in status, so it must not change between releases. Credentials are no part of it:
// a new token reads the same project.
func digestOf(source *v1alpha1.PluginSource) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %q", source.Type, source.Project, source.File, source.URL, source.Checksum))
	return hex.EncodeToString(sum[:8])
}

// storedTime is a time as it comes back from the API server, or nil for one that it would refuse.
func storedTime(t time.Time) *metav1.Time {
	const lastYear = 9999
	if t = t.UTC(); t.IsZero() || t.Year() < 1 || t.Year() > lastYear {
		return nil
	}
	return &metav1.Time{Time: t.Truncate(time.Second)}
}

func storeRelease(r *release.Release, fetchedAt time.Time, before []v1alpha1.AvailableVersion) v1alpha1.AvailableVersion {
	stored := v1alpha1.AvailableVersion{
		Version: r.Name, ID: r.ID, Channel: channels[r.Channel], MinecraftVersions: r.Minecraft,
		DownloadURL: r.File.URL, Hash: r.File.Hash, Size: r.File.Size, Accept: r.File.Accept,
		Jar: (*v1alpha1.JarFacts)(r.Jar), NotInstallable: r.NotInstallable,
		ReleasedAt: storedTime(r.PublishedAt), CachedAt: storedTime(fetchedAt),
	}
	for _, link := range r.Links {
		stored.Links = append(stored.Links, v1alpha1.ReleaseLink{
			Name: link.Name, Source: string(link.Project.Source), Project: link.Project.Project,
			ReleaseID: link.ReleaseID, Incompatible: link.Incompatible,
		})
	}
	for i := range before {
		if before[i].ID == r.ID && before[i].CachedAt != nil {
			stored.CachedAt = before[i].CachedAt
		}
	}
	return stored
}

func recallRelease(stored *v1alpha1.AvailableVersion) release.Release {
	r := release.Release{
		ID: stored.ID, Name: stored.Version, Channel: channelOf(stored.Channel), Minecraft: stored.MinecraftVersions,
		File:           release.File{URL: stored.DownloadURL, Hash: stored.Hash, Size: stored.Size, Accept: stored.Accept},
		NotInstallable: stored.NotInstallable,
	}
	if stored.Hash != "" {
		r.Jar = (*release.Jar)(stored.Jar)
	}
	if stored.ReleasedAt != nil {
		r.PublishedAt = stored.ReleasedAt.UTC()
	}
	for _, link := range stored.Links {
		r.Links = append(r.Links, release.Link{
			Name: link.Name, Project: release.Ref{Source: release.Source(link.Source), Project: link.Project},
			ReleaseID: link.ReleaseID, Incompatible: link.Incompatible,
		})
	}
	return r
}

func recallProject(asked release.Ref, id, name string, stored []v1alpha1.AvailableVersion) *release.Project {
	recalled := &release.Project{Ref: release.Ref{Source: asked.Source, Project: id, File: asked.File}, Name: name}
	for i := range stored {
		recalled.Releases = append(recalled.Releases, recallRelease(&stored[i]))
	}
	return recalled
}

// recallLinked finds a dependency's project in the cache of any Plugin of the namespace, or returns nil.
func (n *namespace) recallLinked(ref release.Ref) *release.Project {
	for _, p := range n.pluginList {
		if linked := findLinked(&p.cache, ref); linked != nil {
			return recallProject(ref, linked.ProjectID, linked.ProjectName, linked.AvailableVersions)
		}
	}
	return nil
}

func findLinked(cache *v1alpha1.ReleaseCache, ref release.Ref) *v1alpha1.LinkedProject {
	for i := range cache.LinkedProjects {
		if linked := &cache.LinkedProjects[i]; linked.Source == string(ref.Source) && linked.Project == ref.Project {
			return linked
		}
	}
	return nil
}
