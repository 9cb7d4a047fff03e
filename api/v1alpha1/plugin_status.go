package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// PluginStatus is what the repository offers and where the plugin runs.
type PluginStatus struct {
	// ObservedGeneration is the generation of the spec that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// ResolvedVersion is the release chosen for the selected servers; the newest, where they differ.
	// +optional
	ResolvedVersion string `json:"resolvedVersion,omitempty"`

	// RepositoryStatus is `available`, `orphaned` (down or gone, with the cache in use) or `unavailable`
	// (down or gone, with nothing cached).
	// +optional
	RepositoryStatus RepositoryStatus `json:"repositoryStatus,omitempty"`

	// MatchedInstances lists the first 100 selected servers, troubled ones first.
	// +listType=atomic
	// +optional
	MatchedInstances []MatchedInstance `json:"matchedInstances,omitempty"`

	// MatchedCount is the number of selected servers.
	// +optional
	MatchedCount int32 `json:"matchedCount"`

	ReleaseCache `json:",inline"`

	// Conditions are Ready, CompatibilityWarning and Stalled.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// RepositoryStatus says whether a plugin's repository answers.
type RepositoryStatus string

// Repository states.
const (
	RepositoryAvailable   RepositoryStatus = "available"
	RepositoryOrphaned    RepositoryStatus = "orphaned"
	RepositoryUnavailable RepositoryStatus = "unavailable"
)

// MatchedInstance is a server that a Plugin selects.
type MatchedInstance struct {
	// Name of the PaperMCServer.
	Name string `json:"name"`

	// Namespace of the PaperMCServer.
	Namespace string `json:"namespace"`

	// PaperVersion is what the server runs.
	// +optional
	PaperVersion string `json:"paperVersion,omitempty"`

	// Compatible is true if the plugin has a usable release for the server.
	Compatible bool `json:"compatible"`
}

// ReleaseCache is what the operator remembers of a repository across restarts. It takes 100 KB at most.
type ReleaseCache struct {
	// LastFetched is when the repository last answered.
	// +optional
	LastFetched *metav1.Time `json:"lastFetched,omitempty"`

	// AvailableVersions are the releases that could be chosen, newest first.
	// +listType=atomic
	// +optional
	AvailableVersions []AvailableVersion `json:"availableVersions,omitempty"`
}

// AvailableVersion is one cached release.
type AvailableVersion struct {
	// Version is the release's name in its repository.
	Version string `json:"version"`

	// MinecraftVersions is the repository's list of supported versions.
	// +listType=atomic
	// +optional
	MinecraftVersions []string `json:"minecraftVersions,omitempty"`

	// DownloadURL is the jar's address.
	// +optional
	DownloadURL string `json:"downloadURL,omitempty"`

	// Hash is the jar's hash, as `<algorithm>:<hex>`.
	// +optional
	Hash string `json:"hash,omitempty"`

	// ReleasedAt is when the release was published.
	// +optional
	ReleasedAt *metav1.Time `json:"releasedAt,omitempty"`

	// CachedAt is when the operator first recorded the release.
	// +optional
	CachedAt *metav1.Time `json:"cachedAt,omitempty"`
}
