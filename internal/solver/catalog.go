package solver

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/pick"
	"mc.k8s.lex.la/minecraft-operator/internal/version"
)

// entry is a release with what the solver derives from it.
type entry struct {
	*release.Release
	*release.Asset
	project release.Ref
	list    version.Span
	rank    rank
	// unlisted marks an installed jar that its repository no longer describes.
	unlisted bool
}

// name is the release's name. One behind a plain URL has only its descriptor's.
func (e *entry) name() string {
	if e.Name == "" && e.Jar != nil {
		return e.Jar.Version
	}
	return e.Name
}

func (e *entry) key() FileKey { return FileKey{e.ID, e.File.URL} }

func (e *entry) answersTo(name string) bool {
	return e.Jar != nil && (e.Jar.Name == name || slices.Contains(e.Jar.Provides, name))
}

// rank places a release among its project's. Lines (major.minor) are ordered by their first appearance and
// releases by date within a line, so a backport stays below the next line and a new scheme rises above the old.
type rank struct {
	lineStart int64
	line      line
	date      int64
	number    version.Number
}

type line [2]uint64

// compare is positive if a is newer than b.
func compare(a, b *entry) int {
	if c := cmp.Compare(a.rank.lineStart, b.rank.lineStart); c != 0 {
		return c
	}
	if a.rank.line != b.rank.line {
		return slices.Compare(a.rank.line[:], b.rank.line[:])
	}
	if c := cmp.Compare(a.rank.date, b.rank.date); c != 0 {
		return c
	}
	return cmp.Or(
		slices.Compare(a.rank.number[:], b.rank.number[:]),
		cmp.Compare(b.Channel, a.Channel),
		a.PublishedAt.Compare(b.PublishedAt),
		// Ids that count upwards are decimal numbers.
		cmp.Compare(len(a.ID), len(b.ID)),
		strings.Compare(a.ID, b.ID),
	)
}

// catalog is a project's releases, newest first.
type catalog struct {
	ref     release.Ref
	name    string
	entries []*entry
	starts  map[line]int64
	// hasLists is true if any release lists Minecraft versions.
	hasLists bool
	// jarNames holds the names that its read jars have or provide.
	jarNames []string
}

func newCatalog(project *release.Project) *catalog {
	c := &catalog{ref: project.Ref, name: project.Name, starts: map[line]int64{}}
	entries := make([]entry, len(project.Releases))
	c.entries = make([]*entry, len(entries))
	for i := range entries {
		e := &entries[i]
		*e = entry{Release: &project.Releases[i], Asset: pick.Default(&project.Releases[i], project.Ref.File),
			project: project.Ref, list: version.ParseList(project.Releases[i].Minecraft)}
		c.entries[i] = e
		c.hasLists = c.hasLists || !e.list.IsEmpty()
		if e.number() {
			if start, seen := c.starts[e.rank.line]; !seen || e.rank.date < start {
				c.starts[e.rank.line] = e.rank.date
			}
		}
	}
	for _, e := range c.entries {
		c.place(e)
	}
	c.lowerLessStableNamesakes()
	slices.SortFunc(c.entries, func(a, b *entry) int { return compare(b, a) })
	for _, e := range c.entries {
		c.jarNames = appendNames(c.jarNames, e.Jar)
	}
	return c
}

// number fills in the part of the rank that the release alone decides, and reports whether its name has a number.
func (e *entry) number() bool {
	number, ok := version.FirstNumber(e.name())
	e.rank = rank{line: line{number[0], number[1]}, date: e.PublishedAt.UnixMilli(), number: number}
	return ok
}

// place completes the rank. A release without a number joins the line that was the newest when it came out.
func (c *catalog) place(e *entry) {
	r := &e.rank
	if r.number != (version.Number{}) {
		r.lineStart = r.date
		if start, seen := c.starts[r.line]; seen {
			r.lineStart = start
		}
		return
	}
	r.lineStart = time.Time{}.UnixMilli()
	for l, start := range c.starts {
		if start <= r.date && cmp.Or(cmp.Compare(start, r.lineStart), slices.Compare(l[:], r.line[:])) > 0 {
			r.lineStart, r.line = start, l
		}
	}
}

// lowerLessStableNamesakes ranks a beta just below a more stable release of the same name, even if it came later.
func (c *catalog) lowerLessStableNamesakes() {
	for _, channel := range []release.Channel{release.Beta, release.Alpha} {
		if !slices.ContainsFunc(c.entries, func(e *entry) bool { return e.Channel == channel }) {
			continue
		}
		earliest := map[string]*entry{}
		for _, e := range c.entries {
			name := version.BareName(e.name())
			if e.Channel < channel && (earliest[name] == nil || compare(e, earliest[name]) < 0) {
				earliest[name] = e
			}
		}
		for _, e := range c.entries {
			if stabler := earliest[version.BareName(e.name())]; e.Channel == channel && stabler != nil && compare(e, stabler) > 0 {
				e.rank = stabler.rank
			}
		}
	}
}

// named returns the release that a name means: the most stable of that name, then the newest.
func (c *catalog) named(name string) *entry {
	var found *entry
	for _, e := range c.entries {
		if version.SameName(e.name(), name) && (found == nil || e.Channel < found.Channel) {
			found = e
		}
	}
	return found
}

func (c *catalog) withID(id string) *entry {
	for _, e := range c.entries {
		if e.ID == id {
			return e
		}
	}
	return nil
}

// nameless returns a release whose name is not known until its jar is read, if there is one.
func (c *catalog) nameless() *entry {
	if len(c.entries) == 1 && c.entries[0].name() == "" {
		return c.entries[0]
	}
	return nil
}

// Order returns a project's releases, newest first.
func Order(project *release.Project) []*release.Release {
	return releasesOf(newCatalog(project).entries)
}

// Eligible returns the releases that a Plugin's pin, or its channel, constraint and exclusions allow, whatever
// their age, newest first.
func Eligible(plugin *Plugin) []*release.Release {
	if plugin.Listing.Project == nil {
		return nil
	}
	return releasesOf(newCatalog(plugin.Listing.Project).allowedBy(plugin))
}

func releasesOf(entries []*entry) []*release.Release {
	releases := make([]*release.Release, len(entries))
	for i, e := range entries {
		releases[i] = e.Release
	}
	return releases
}

func (c *catalog) allowedBy(plugin *Plugin) []*entry {
	if plugin.Pin != "" {
		if pinned := cmp.Or(c.named(plugin.Pin), c.nameless()); pinned != nil {
			return []*entry{pinned}
		}
		return nil
	}
	allowed := make([]*entry, 0, len(c.entries))
	for _, e := range c.entries {
		if e.Channel <= plugin.Channel && (e.name() == "" || plugin.admits(e.name())) {
			allowed = append(allowed, e)
		}
	}
	return allowed
}

// admits applies the constraint and the exclusions, which bind even an installed release.
func (p *Plugin) admits(name string) bool {
	return (p.Constraint == nil || p.Constraint.Allows(name)) &&
		!slices.ContainsFunc(p.Exclude, func(excluded string) bool { return version.SameName(excluded, name) })
}
