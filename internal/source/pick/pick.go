// Package pick chooses the plugin among the files of a release.
package pick

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/release"
)

var (
	attachment    = regexp.MustCompile(`(?i)[-_.](sources?|javadocs?)\.(jar|zip)$`)
	bukkitFamily  = regexp.MustCompile(`(?i)paper|spigot|bukkit`)
	otherPlatform = regexp.MustCompile(`(?i)[-_.+](fabric|quilt|(neo)?forge|sponge|velocity|bungee(cord)?|waterfall|nukkit|standalone)([^a-z]|$)`)
)

// Candidates returns the files of a release that a glob may mean, the likeliest first. If there are none, it
// returns one with only a Problem.
func Candidates(r *release.Release, glob string) []*release.Asset {
	var fitting []*release.Asset
	for i := range r.Assets {
		if fits(&r.Assets[i], glob) {
			fitting = append(fitting, &r.Assets[i])
		}
	}
	if r.NotInstallable != "" || len(fitting) == 0 {
		return []*release.Asset{{Problem: cmp.Or(r.NotInstallable, nothingFits(r.Assets, glob))}}
	}
	slices.SortFunc(fitting, func(a, b *release.Asset) int {
		return cmp.Or(class(a)-class(b), len(a.JarName())-len(b.JarName()), cmp.Compare(a.JarName(), b.JarName()))
	})
	return fitting
}

// Default returns the file of a release that is meant where no server is in view. It may have a Problem.
func Default(r *release.Release, glob string) *release.Asset {
	files := Candidates(r, glob)
	return files[max(0, slices.IndexFunc(files, func(a *release.Asset) bool { return !a.OtherArchive }))]
}

func fits(a *release.Asset, glob string) bool {
	name := a.JarName()
	switch {
	case name == "":
		return true
	case glob != "":
		matched, _ := path.Match(glob, name)
		return (matched || glob == name) && (a.Primary || isArchive(name))
	}
	return a.Primary || (isArchive(name) && !attachment.MatchString(name))
}

func isArchive(name string) bool {
	return slices.Contains([]string{".jar", ".zip"}, strings.ToLower(path.Ext(name)))
}

// class orders files by how likely they are to be the plugin, lowest first.
func class(a *release.Asset) int {
	switch name := a.JarName(); {
	case attachment.MatchString(name):
		return 4
	case a.Primary:
		return 0
	case otherPlatform.MatchString(name) && !bukkitFamily.MatchString(name):
		return 3
	case !strings.EqualFold(path.Ext(name), ".jar"):
		return 2
	}
	return 1
}

func nothingFits(files []release.Asset, glob string) string {
	switch {
	case len(files) == 0:
		return "it has no files"
	case glob != "":
		return fmt.Sprintf("none of its jars matches source.file %q; it has %s", glob, names(files))
	}
	return "it has no plugin jar, only " + names(files)
}

func names(files []release.Asset) string {
	const most = 5
	var quoted []string
	for i := range min(len(files), most) {
		quoted = append(quoted, fmt.Sprintf("%.80q", files[i].JarName()))
	}
	if len(files) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
