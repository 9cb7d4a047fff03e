package solver_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
)

const day = 24 * time.Hour

var now = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mc(text string) version.Minecraft { return must(version.ParseMinecraft(text)) }

func ago(days int) time.Time { return now.Add(-time.Duration(days) * day) }

func file(name string) release.File {
	return release.File{URL: "https://files.test/jar", Hash: fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(name)))}
}

func build(number, age int, channel release.Channel) release.PaperBuild {
	return release.PaperBuild{Number: number, Channel: channel, PublishedAt: ago(age), File: file(fmt.Sprint("paper", number))}
}

var paperVersions = []release.PaperVersion{
	{Minecraft: "1.19.2", MinJava: 17}, {Minecraft: "1.20.2", MinJava: 17}, {Minecraft: "1.21.3", MinJava: 21},
	{Minecraft: "1.21.5", MinJava: 21}, {Minecraft: "1.21.8", MinJava: 21}, {Minecraft: "26.2", MinJava: 25},
	{Minecraft: "26.3-rc-1", MinJava: 25}, {Minecraft: "27.1", MinJava: 29},
}

var paperBuilds = map[string][]release.PaperBuild{
	"1.19.2":    {build(10, 900, release.Stable)},
	"1.20.2":    {build(20, 800, release.Stable)},
	"1.21.3":    {build(31, 600, release.Stable), build(30, 700, release.Stable)},
	"1.21.5":    {build(40, 500, release.Alpha)},
	"1.21.8":    {build(50, 400, release.Stable), build(51, 300, release.Stable)},
	"26.2":      {build(60, 20, release.Stable), build(61, 3, release.Stable), build(62, 1, release.Beta)},
	"26.3-rc-1": {build(70, 2, release.Alpha)},
	"27.1":      {build(80, 1, release.Alpha)},
}

func ref(name string) release.Ref { return release.Ref{Source: release.Modrinth, Project: name} }

type tweak func(*release.Release)

// rel describes a release whose id is its name. The list is separated by spaces.
func rel(name string, age int, list string, tweaks ...tweak) release.Release {
	r := release.Release{ID: name, Name: name, PublishedAt: ago(age), Minecraft: strings.Fields(list), Assets: []release.Asset{{Jar: &release.Jar{}}}}
	for _, tweak := range tweaks {
		tweak(&r)
	}
	return r
}

func depend(names ...string) tweak {
	return func(r *release.Release) { r.Assets[0].Jar.Depend = names }
}
func provides(names ...string) tweak {
	return func(r *release.Release) { r.Assets[0].Jar.Provides = names }
}
func called(name string) tweak   { return func(r *release.Release) { r.Assets[0].Jar.Name = name } }
func java(n int) tweak           { return func(r *release.Release) { r.Assets[0].Jar.Java = n } }
func api(text string) tweak      { return func(r *release.Release) { r.Assets[0].Jar.APIVersion = text } }
func id(text string) tweak       { return func(r *release.Release) { r.ID = text } }
func beta(r *release.Release)    { r.Channel = release.Beta }
func webPage(r *release.Release) { r.Assets[0].Problem = "it is a web page" }

func spigot(r *release.Release)  { r.Loader = release.SpigotLoader }
func onPaper(r *release.Release) { r.Loader = release.PaperLoader }

// facts edits what the jar says of itself.
func facts(edit func(*release.Jar)) tweak { return func(r *release.Release) { edit(r.Assets[0].Jar) } }

// jar describes a file. A name that starts with ! is the primary one.
func jar(name string, tweaks ...tweak) release.Asset {
	a := rel("", 0, "", tweaks...).Assets[0]
	a.FileName, a.Primary = strings.CutPrefix(name, "!")
	return a
}

func jars(assets ...release.Asset) tweak { return func(r *release.Release) { r.Assets = assets } }

func noPlugin(r *release.Release) {
	r.Assets[0].Problem, r.Assets[0].OtherArchive = "it has no plugin.yml", true
}

// links takes Project, Project@release, or !Project for an incompatibility.
func links(targets ...string) tweak {
	return func(r *release.Release) {
		for _, target := range targets {
			target, incompatible := strings.CutPrefix(target, "!")
			name, exact, _ := strings.Cut(target, "@")
			r.Links = append(r.Links, release.Link{Project: ref(name), ReleaseID: exact, Incompatible: incompatible})
		}
	}
}

func optionalLinks(targets ...string) tweak {
	return func(r *release.Release) {
		for _, target := range targets {
			r.OptionalLinks = append(r.OptionalLinks, release.Link{Project: ref(target)})
		}
	}
}

type projects map[string][]release.Release

// world is what the repositories hold. It tells the solver only what it asks for.
type world struct {
	projects projects
	// source is Modrinth unless set.
	source release.Source
	// down names projects, or "paper". cached names those of them whose releases are still known.
	down, cached []string
	// unreachable names projects, or single files, that cannot be downloaded.
	unreachable []string
	extraJava   []int
	jarsRead    []string
}

func (w *world) release(project string, r release.Release) release.Release {
	r.Assets = slices.Clone(r.Assets)
	for i := range r.Assets {
		a := &r.Assets[i]
		read := *a.Jar
		read.Name = cmp.Or(read.Name, project)
		if a.Jar = &read; a.Problem != "" {
			a.Jar = nil
		}
		if a.File.Hash == "" {
			a.File = file(project + r.ID + a.FileName)
			a.File.URL += a.FileName
		}
	}
	return r
}

func (w *world) listing(name string) solver.Listing {
	listing := solver.Listing{Unreadable: map[solver.FileKey]string{}}
	releases, exists := w.projects[name]
	if slices.Contains(w.down, name) {
		listing.Trouble = &solver.Trouble{Reason: solver.Unavailable, Message: "no answer"}
	} else if !exists {
		listing.Trouble = &solver.Trouble{Reason: solver.NotFound, Message: "no such project"}
	}
	if listing.Trouble == nil || slices.Contains(w.cached, name) {
		listing.Project = &release.Project{Ref: release.Ref{Source: cmp.Or(w.source, release.Modrinth), Project: name}, Name: name}
		for _, r := range releases {
			r = w.release(name, r)
			for i, a := range r.Assets {
				r.Assets[i] = release.Asset{FileName: a.FileName, Primary: a.Primary, File: a.File}
			}
			listing.Project.Releases = append(listing.Project.Releases, r)
		}
	}
	return listing
}

func (w *world) problem(plugins []solver.Plugin, servers []solver.Server) *solver.Problem {
	p := &solver.Problem{
		Now: now, ExtraJava: w.extraJava, Plugins: slices.Clone(plugins), Servers: slices.Clone(servers),
		Paper: solver.Paper{Versions: paperVersions, Builds: map[string]solver.Builds{}}, Linked: map[release.Ref]solver.Listing{},
	}
	if slices.Contains(w.down, "paper") {
		p.Paper = solver.Paper{Unavailable: "no answer"}
	}
	var names []string
	for i := range p.Plugins {
		p.Plugins[i].Listing = w.listing(p.Plugins[i].Ref.Project)
		names = append(names, p.Plugins[i].Name)
	}
	for i := range p.Servers {
		if p.Servers[i].Plugins == nil {
			p.Servers[i].Plugins = names
		}
	}
	return p
}

// solve answers needs until there are none, and checks what must hold for every result.
func (w *world) solve(t *testing.T, plugins []solver.Plugin, servers ...solver.Server) *solver.Result {
	t.Helper()
	p := w.problem(plugins, servers)
	for range 100 {
		result := must(solver.Solve(t.Context(), p))
		if !result.Needs.Empty() {
			w.answer(p, &result.Needs)
			continue
		}
		for _, server := range p.Servers {
			plan := result.Servers[server.Name]
			if plan.Provisional || plan.Lock == nil && len(plan.Notes) == 0 {
				t.Fatalf("server %q waits for no reason: %+v", server.Name, plan)
			}
			if plan.Lock != nil && server.Running == nil {
				if err := plan.Lock.Validate(); err != nil {
					t.Fatalf("server %q: %v", server.Name, err)
				}
			}
		}
		return result
	}
	t.Fatal("the solver does not stop asking")
	return nil
}

func (w *world) answer(p *solver.Problem, needs *solver.Needs) {
	for _, minecraft := range needs.Builds {
		p.Paper.Builds[minecraft] = solver.Builds{List: paperBuilds[minecraft]}
	}
	for _, need := range needs.Projects {
		p.Linked[need.Ref] = w.listing(need.Ref.Project)
	}
	for _, need := range needs.Jars {
		listing, linked := p.Linked[need.Linked]
		if !linked {
			listing = p.Plugins[slices.IndexFunc(p.Plugins, func(p solver.Plugin) bool { return p.Name == need.Plugin })].Listing
		}
		name := listing.Project.Name
		found := w.release(name, w.find(name, need.File.ReleaseID))
		w.jarsRead = append(w.jarsRead, name+"="+found.Name)
		if slices.Contains(w.unreachable, name) || slices.Contains(w.unreachable, strings.TrimPrefix(need.File.URL, file("").URL)) {
			listing.Unreadable[need.File] = "timed out"
			continue
		}
		releases := listing.Project.Releases
		i := slices.IndexFunc(found.Assets, func(a release.Asset) bool { return a.File.URL == need.File.URL })
		releases[slices.IndexFunc(releases, func(r release.Release) bool { return r.ID == found.ID })].Assets[i] = found.Assets[i]
	}
}

func (w *world) find(project, id string) release.Release {
	if i := slices.IndexFunc(w.projects[project], func(r release.Release) bool { return r.ID == id }); i >= 0 {
		return w.projects[project][i]
	}
	return rel(id, 10, "")
}

// lock reads "1.21.8-build-50 Chat=1.0 +Lib=2.0", where Lib is a dependency of the Plugin before it.
// Chat=1.0/Chat.jar names one of the release's files.
func (w *world) lock(text string) *lock.Lock {
	words := strings.Fields(text)
	minecraft, number, _ := version.ParseBuild(words[0])
	l := &lock.Lock{Format: lock.Format, Minecraft: minecraft.String(), Build: number, Java: 21, Paper: build(number, 0, 0).File}
	if minecraft >= mc("26.1") {
		l.Java = 25
	}
	resource := ""
	for _, word := range words[1:] {
		word, added := strings.CutPrefix(word, "+")
		name, id, _ := strings.Cut(word, "=")
		if !added {
			resource = strings.ToLower(name)
		}
		id, fileName, _ := strings.Cut(id, "/")
		r := w.release(name, w.find(name, id))
		a := r.Assets[max(0, slices.IndexFunc(r.Assets, func(a release.Asset) bool { return a.FileName == fileName }))]
		a.Jar = cmp.Or(a.Jar, &release.Jar{Name: name})
		l.Plugins = append(l.Plugins, lock.Plugin{
			Resource: resource, Added: added, Version: r.Name, Project: ref(name), ReleaseID: r.ID, PublishedAt: r.PublishedAt, File: a.File, Jar: *a.Jar,
		})
	}
	slices.SortFunc(l.Plugins, func(a, b lock.Plugin) int { return strings.Compare(a.Jar.Name, b.Jar.Name) })
	return l
}

// show writes a lock as world.lock reads it, with each release's id.
func show(l *lock.Lock) string {
	if l == nil {
		return "waits"
	}
	words := []string{l.PaperVersion()}
	for _, p := range l.Plugins {
		word := p.Jar.Name + "=" + p.ReleaseID
		if p.ReleaseID == "" {
			word += p.Version
		}
		if name := strings.TrimPrefix(p.File.URL, file("").URL); name != "" {
			word += "/" + name
		}
		if p.Added {
			word = "+" + word
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// outcome is a plan's lock and its kinds of notes.
func outcome(plan *solver.Plan) string {
	kinds := map[string]bool{}
	for _, note := range plan.Notes {
		kinds[strings.TrimSuffix(string(note.Reason)+":"+note.Plugin, ":")] = true
	}
	return strings.TrimSuffix(show(plan.Lock)+" | "+strings.Join(slices.Sorted(maps.Keys(kinds)), " "), " | ")
}
