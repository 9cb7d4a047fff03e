// Package release describes what repositories publish, in the same terms for all of them.
package release

import "time"

// Channel is how stable a release is. A lower value is more stable.
type Channel uint8

// Channels, most stable first.
const (
	Stable Channel = iota
	Beta
	Alpha
)

// Source is a kind of repository.
type Source string

// Sources.
const (
	Hangar   Source = "hangar"
	Modrinth Source = "modrinth"
	Spigot   Source = "spigot"
	GitHub   Source = "github"
	URL      Source = "url"
)

// Ref names a project, and which file of its releases is meant.
type Ref struct {
	Source Source `json:"source"`
	// Project is a slug or id, owner/repo on GitHub, or the address for URL.
	Project string `json:"project"`
	// File is a glob, or empty for the default file.
	File string `json:"file,omitempty"`
}

// Project is everything that a repository lists for one Ref.
type Project struct {
	// Ref names the project by the repository's stable id, so that two spellings of one project are equal.
	Ref Ref
	// Name is what people call it: the slug or title.
	Name string
	// Releases holds those for Paper, Spigot or Bukkit only, in no particular order.
	Releases []Release
}

// Release is one published version of a plugin.
type Release struct {
	// ID is the repository's own id. Names repeat; this does not.
	ID          string
	Name        string
	Channel     Channel
	PublishedAt time.Time
	// Minecraft is the repository's list of supported versions. An entry such as 1.21.x stands for a whole line.
	Minecraft []string
	// File lacks its hash and size until the jar has been read, where the repository gives none.
	File File
	// Fallbacks are tried in order if File turns out to be no plugin. The one that is replaces File.
	Fallbacks []File
	Links     []Link
	// OptionalLinks count only where the jar cannot load without them.
	OptionalLinks []Link
	// Jar is nil until the jar has been read.
	Jar *Jar
	// NotInstallable says why the file is no usable plugin: a web page, a paid resource, a wrong checksum.
	NotInstallable string
}

// File is something to download.
type File struct {
	URL string `json:"url"`
	// Hash is sha256:<hex> or sha512:<hex>.
	Hash string `json:"hash"`
	Size int64  `json:"size,omitempty"`
	// Accept is the media type to ask for, where the address also serves something else.
	Accept string `json:"accept,omitempty"`
}

// Link is a repository's statement about another project.
type Link struct {
	// Name is the other plugin's name, where the repository gives it.
	Name string `json:"name,omitempty"`
	// Project is zero where the repository links to nothing that can be installed.
	Project Ref `json:"project,omitzero"`
	// ReleaseID narrows the link to one release.
	ReleaseID string `json:"releaseID,omitempty"`
	// Incompatible turns "requires" into "must not run with".
	Incompatible bool `json:"incompatible,omitempty"`
}

// Jar is what a plugin's jar says about itself.
type Jar struct {
	// Name is the plugin's identity to Paper.
	Name       string `json:"name"`
	Version    string `json:"version,omitempty"`
	APIVersion string `json:"apiVersion,omitempty"`
	// PaperPlugin is true if the descriptor is paper-plugin.yml.
	PaperPlugin bool     `json:"paperPlugin,omitempty"`
	Depend      []string `json:"depend,omitempty"`
	Provides    []string `json:"provides,omitempty"`
	// Java is the lowest Java version that loads the main class, or 0 if that is unknown.
	Java int `json:"java,omitempty"`
}

// PaperVersion is a Minecraft version that Paper lists.
type PaperVersion struct {
	Minecraft string
	MinJava   int
	JVMFlags  []string
}

// PaperBuild is one build of a PaperVersion.
type PaperBuild struct {
	Number      int
	Channel     Channel
	PublishedAt time.Time
	File        File
}
