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

// maxFallbacks bounds the downloads that one release can cause.
const maxFallbacks = 3

var (
	attachment    = regexp.MustCompile(`(?i)[-_.](sources?|javadocs?)\.(jar|zip)$`)
	bukkitFamily  = regexp.MustCompile(`(?i)paper|spigot|bukkit`)
	otherPlatform = regexp.MustCompile(`(?i)[-_.+](fabric|quilt|(neo)?forge|sponge|velocity|bungee(cord)?|waterfall|nukkit|standalone)([^a-z]|$)`)
	versionSuffix = regexp.MustCompile(`(?i)([-_ ]v?\d.*)?\.(jar|zip)$`)
)

// Candidate is one file of a release.
type Candidate struct {
	Name    string
	Primary bool
	File    release.File
}

// Into sets a release's File and Fallbacks, or says in NotInstallable why no file will do.
func Into(r *release.Release, files []Candidate, glob string) {
	ranked := rank(files, glob)
	if len(ranked) == 0 {
		r.NotInstallable = nothingFits(files, glob)
		return
	}
	r.File = ranked[0].File
	for _, other := range ranked[1:min(len(ranked), 1+maxFallbacks)] {
		r.Fallbacks = append(r.Fallbacks, other.File)
	}
}

// Unambiguous returns the one file that can be meant: the only one that fits, or the core jar that all others
// are named after, as KitChat-2.1.jar is after Kit-2.1.jar. Otherwise it says why there is none.
func Unambiguous(files []Candidate, glob string) (file release.File, problem string) {
	ranked := rank(files, glob)
	if len(ranked) == 0 {
		return release.File{}, nothingFits(files, glob)
	}
	core := stem(ranked[0].Name)
	for _, other := range ranked[1:] {
		addOn := stem(other.Name) != core && strings.HasPrefix(stem(other.Name), core)
		if !addOn && class(other) == class(ranked[0]) {
			return release.File{}, fmt.Sprintf("it has several jars (%s); choose one with source.file", names(ranked))
		}
	}
	return ranked[0].File, ""
}

func rank(files []Candidate, glob string) []Candidate {
	fitting := slices.DeleteFunc(slices.Clone(files), func(c Candidate) bool { return !fits(c, glob) })
	slices.SortFunc(fitting, func(a, b Candidate) int {
		return cmp.Or(class(a)-class(b), len(a.Name)-len(b.Name), cmp.Compare(a.Name, b.Name))
	})
	return fitting
}

func fits(c Candidate, glob string) bool {
	if glob != "" {
		matched, _ := path.Match(glob, c.Name)
		return (matched || glob == c.Name) && (c.Primary || isArchive(c.Name))
	}
	return c.Primary || (isArchive(c.Name) && !attachment.MatchString(c.Name))
}

func isArchive(name string) bool {
	return slices.Contains([]string{".jar", ".zip"}, strings.ToLower(path.Ext(name)))
}

// class orders files by how likely they are to be the plugin, lowest first.
func class(c Candidate) int {
	switch {
	case attachment.MatchString(c.Name):
		return 4
	case c.Primary:
		return 0
	case otherPlatform.MatchString(c.Name) && !bukkitFamily.MatchString(c.Name):
		return 3
	case !strings.EqualFold(path.Ext(c.Name), ".jar"):
		return 2
	}
	return 1
}

func stem(name string) string { return strings.ToLower(versionSuffix.ReplaceAllString(name, "")) }

func nothingFits(files []Candidate, glob string) string {
	switch {
	case len(files) == 0:
		return "it has no files"
	case glob != "":
		return fmt.Sprintf("none of its jars matches source.file %q; it has %s", glob, names(files))
	}
	return "it has no plugin jar, only " + names(files)
}

func names(files []Candidate) string {
	const most = 5
	var quoted []string
	for _, file := range files[:min(len(files), most)] {
		quoted = append(quoted, fmt.Sprintf("%.80q", file.Name))
	}
	if len(files) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
