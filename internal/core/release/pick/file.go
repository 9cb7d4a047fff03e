package pick

import (
	"cmp"
	"path"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

// File is one file of a release, with what its upload and its names say of it.
type File struct {
	*release.Release
	*release.Asset
	// List is the upload's list of Minecraft versions.
	List version.Span
	// Title is the upload's name.
	Title *version.Name

	// label is nil until it is needed, which it never is for most releases.
	label *label
}

// label is what a file's names say.
type label struct {
	version.FileName
	// attachment is true for sources and documentation.
	attachment bool
}

// NewFile describes one of an upload's files. A release behind a plain URL is named by its descriptor.
func NewFile(r *release.Release, a *release.Asset) File {
	name, list := r.Name, version.ParseList(r.Minecraft)
	if name == "" && a.Jar != nil {
		name = a.Jar.Version
	}
	return File{Release: r, Asset: a, List: list, Title: new(version.ParseName(name, list))}
}

// Stem is the plugin that the file is named after, or empty.
func (f *File) Stem() string { return f.described().Stem }

// IsForeign reports whether the file is named for a proxy or a mod loader.
func (f *File) IsForeign() bool { return f.described().Platform == version.OtherPlatform }

// described reads the file's name, and takes what that leaves unsaid from its folder, its zip and its upload.
func (f *File) described() *label {
	if f.label != nil {
		return f.label
	}
	number := f.Title.Number
	f.label = &label{version.ParseFileName(withoutExtension(f.JarName()), number), attachment.MatchString(f.JarName())}
	if f.Entry.Path != "" {
		fillIn(&f.label.Target, version.ParseFileName(path.Dir(f.Entry.Path), number).Target)
		fillIn(&f.label.Target, version.ParseFileName(withoutExtension(f.FileName), number).Target)
	}
	fillIn(&f.label.Target, f.Title.Target)
	return f.label
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func fillIn(target *version.Target, from version.Target) {
	target.Minecraft, target.Platform = cmp.Or(target.Minecraft, from.Minecraft), cmp.Or(target.Platform, from.Platform)
	target.Java, target.Legacy = cmp.Or(target.Java, from.Java), target.Legacy || from.Legacy
}

// platformRanks and loaderRanks put Paper's own first, and Spigot's after what names neither.
var (
	platformRanks = map[version.Platform]int{
		version.PaperPlatform: 0, version.AnyPlatform: 1, version.SpigotPlatform: 2, version.ForkPlatform: 3, version.OtherPlatform: 4,
	}
	loaderRanks = map[release.Loader]int{release.PaperLoader: 0, release.AnyLoader: 1, release.SpigotLoader: 2}
)

// listDistance does not tell apart the lists that contain a version: a wider one is no worse.
func (f *File) listDistance(m version.Minecraft) version.Distance {
	if f.List.Contains(m) {
		return version.Distance{}
	}
	return f.List.DistanceTo(m)
}
