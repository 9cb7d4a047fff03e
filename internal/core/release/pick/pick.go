package pick

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

// Server is what the choice depends on. The zero value stands for no server in particular.
type Server struct {
	// Project is the repository's name for the project.
	Project   string
	Minecraft version.Minecraft
	Java      int
	// Loads reports whether a jar can load there.
	Loads func(*release.Jar) bool
	// Name is the descriptor name of the installed plugin, or empty.
	Name string
	// Installed is the file that it has, if that is among those to choose from.
	Installed *File
}

type chooser struct {
	*Server
	projectStem, installedStem string
}

// Choice is the file that a server takes.
type Choice struct {
	File *File
	// Rival is another file with as good a claim, or nil.
	Rival *File
}

// Choose returns the file of a release that suits a server, of at least one. It settles first which of the release's
// plugins is meant, so that an add-on never stands in for a jar that is broken or cannot load, and then which of
// that plugin's files. An unread file is taken at its word; once it has been read, the answer may be another.
func Choose(files []*File, server *Server) Choice {
	if len(files) == 1 {
		return Choice{File: files[0]}
	}
	s := &chooser{server, version.Stem(path.Base(server.Project)), version.Stem(server.Name)}
	files = slices.Clone(files)
	slices.SortFunc(files, func(a, b *File) int { return cmp.Or(s.compareClaims(a, b), s.compareStems(a, b), compareNames(a, b)) })
	lead := files[0]
	var variants, others []*File
	for _, f := range files {
		switch {
		case f != lead && (f.OtherArchive || f.described().attachment || f.IsForeign() != lead.IsForeign()):
		case f == lead || s.samePlugin(lead, f):
			variants = append(variants, f)
		case s.compareClaims(lead, f) == 0 && !IsAddOn(f.Stem(), lead.Stem()):
			others = append(others, f)
		}
	}
	slices.SortFunc(variants, func(a, b *File) int { return cmp.Or(s.compareVariants(lead, a, b), compareNames(a, b)) })
	choice := Choice{File: variants[0]}
	if len(variants) > 1 && variants[0].Release == variants[1].Release && s.compareVariants(lead, variants[0], variants[1]) == 0 {
		others = append(others, variants[1])
	}
	if i := slices.IndexFunc(others, func(f *File) bool { return f.Problem == "" && !sameJar(f, choice.File) }); i >= 0 {
		choice.Rival = others[i]
	}
	return choice
}

// Default returns the file of an upload that is meant where no server is in view. It may have a Problem.
func Default(r *release.Release, glob string) *release.Asset {
	var files []*File
	for _, a := range Candidates(r, glob) {
		files = append(files, new(NewFile(r, a)))
	}
	return Choose(files, &Server{}).File.Asset
}

// IsAddOn reports whether one stem is made from another, as kitchat is from kit.
func IsAddOn(stem, core string) bool {
	return core != "" && stem != core && strings.HasPrefix(stem, core)
}

func sameJar(a, b *File) bool { return a.JarHash() != "" && a.JarHash() == b.JarHash() }

// samePlugin reports whether a file is, or may turn out to be, another build of the plugin that leads.
func (s *chooser) samePlugin(lead, f *File) bool {
	if lead.Jar != nil && f.Jar != nil {
		// Builds for different platforms may differ in their descriptor names too.
		return lead.Jar.Name == f.Jar.Name || lead.Stem() == f.Stem() && lead.described().Target != f.described().Target
	}
	// A file of another name is worth a download only if the one that leads is of no use.
	return lead.Stem() == f.Stem() || !s.loads(lead) && (lead.described().Family == f.described().Family || !IsAddOn(f.Stem(), lead.Stem()))
}

// prefer puts a first if only it has a quality, and b if only it does.
func prefer(a, b *File, has func(*File) bool) int {
	switch first, second := has(a), has(b); {
	case first == second:
		return 0
	case first:
		return -1
	}
	return 1
}

// compareClaims orders files by how likely they are to be the plugin that is meant, and not another of its project.
func (s *chooser) compareClaims(a, b *File) int {
	return cmp.Or(
		prefer(a, b, func(f *File) bool { return !f.OtherArchive }),
		prefer(a, b, func(f *File) bool { return !f.described().attachment }),
		prefer(a, b, func(f *File) bool { return !f.IsForeign() }),
		prefer(a, b, func(f *File) bool { return f.Jar != nil && f.Jar.Name == s.Name }),
		prefer(a, b, s.keepsName),
		prefer(a, b, func(f *File) bool { return s.installedStem != "" && f.Stem() == s.installedStem }),
		prefer(a, b, func(f *File) bool { return s.projectStem != "" && f.Stem() == s.projectStem }),
		prefer(a, b, func(f *File) bool { return f.Primary }),
		prefer(a, b, func(f *File) bool { return !isZip(f.JarName()) }),
	)
}

// keepsName reports whether a jar may be the installed plugin or, where there is none, is no add-on by its name.
func (s *chooser) keepsName(f *File) bool {
	switch {
	case f.Jar == nil:
		return true
	case s.Name != "":
		return f.Jar.Name == s.Name
	}
	return !IsAddOn(version.Stem(f.Jar.Name), s.projectStem)
}

func (s *chooser) loads(f *File) bool { return f.Jar == nil || s.Loads == nil || s.Loads(f.Jar) }

// compareStems breaks ties between claims: the core goes before the add-ons that are named after it.
func (s *chooser) compareStems(a, b *File) int {
	return cmp.Or(len(a.Stem())-len(b.Stem()), strings.Compare(a.Stem(), b.Stem()), s.compareVariants(a, a, b))
}

// compareVariants orders the files of one plugin by how well they suit the server.
func (s *chooser) compareVariants(lead, a, b *File) int {
	x, y := a.described(), b.described()
	return cmp.Or(
		prefer(a, b, func(f *File) bool { return s.Minecraft == 0 || s.Minecraft >= f.List.Lowest }),
		prefer(a, b, func(f *File) bool { return f.Problem == "" }),
		prefer(a, b, s.loads),
		prefer(a, b, s.keepsName),
		prefer(a, b, func(f *File) bool { return f.Stem() == lead.Stem() }),
		s.compareMinecraft(a, b),
		platformRanks[x.Platform]-platformRanks[y.Platform],
		loaderRanks[a.Loader]-loaderRanks[b.Loader],
		cmp.Compare(a.Channel, b.Channel),
		prefer(a, b, func(f *File) bool { return f.Primary || f == s.Installed }),
		b.PublishedAt.Compare(a.PublishedAt),
		prefer(a, b, func(f *File) bool { return f == s.Installed }),
		prefer(a, b, func(f *File) bool { return !f.described().Legacy }),
		s.compareJava(x.Java, y.Java),
		prefer(a, b, func(f *File) bool { return f.Entry.Path == "" && !isZip(f.FileName) }),
		prefer(a, b, func(f *File) bool { return !f.described().Thin }),
		prefer(a, b, func(f *File) bool { return f.described().Bundled }),
	)
}

func (s *chooser) compareMinecraft(a, b *File) int {
	if s.Minecraft == 0 {
		return 0
	}
	return cmp.Or(
		a.listDistance(s.Minecraft).Compare(b.listDistance(s.Minecraft)),
		a.described().Minecraft.DistanceTo(s.Minecraft).Compare(b.described().Minecraft.DistanceTo(s.Minecraft)),
	)
}

// compareJava prefers the newest Java that the server has, and failing that the oldest.
func (s *chooser) compareJava(a, b int) int {
	if max(a, b) <= s.Java {
		return b - a
	}
	return a - b
}

// compareNames decides what nothing else does, so that the order of the files never matters.
func compareNames(a, b *File) int {
	return cmp.Or(
		// Ids that count upwards are decimal numbers.
		len(b.ID)-len(a.ID), strings.Compare(b.ID, a.ID),
		len(a.JarName())-len(b.JarName()), strings.Compare(a.JarName(), b.JarName()),
		strings.Compare(a.Entry.Path, b.Entry.Path), strings.Compare(a.File.URL, b.File.URL),
	)
}
