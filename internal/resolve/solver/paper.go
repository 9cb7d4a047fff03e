package solver

import (
	"cmp"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

var (
	standardJava = []int{17, 21, 25}
	firstJava21  = version.Release(1, 20, 0)
	firstJava25  = version.Release(26, 1, 0)
)

type paperVersion struct {
	release.PaperVersion
	id version.Minecraft
}

// target is a Paper build and the Java to run it on.
type target struct {
	paperVersion
	build release.PaperBuild
	java  int
}

func parseVersions(listed []release.PaperVersion) []paperVersion {
	versions := make([]paperVersion, 0, len(listed))
	for _, v := range listed {
		if id, err := version.ParseMinecraft(v.Minecraft); err == nil {
			versions = append(versions, paperVersion{v, id})
		}
	}
	slices.SortFunc(versions, func(a, b paperVersion) int { return cmp.Compare(b.id, a.id) })
	return versions
}

func (r *run) version(id version.Minecraft) (paperVersion, bool) {
	if i := slices.IndexFunc(r.versions, func(v paperVersion) bool { return v.id == id }); i >= 0 {
		return r.versions[i], true
	}
	return paperVersion{}, false
}

// defaultJava returns the lowest runtime that will do, or 0 if the operator has none.
func (r *run) defaultJava(v paperVersion) int {
	least := v.MinJava
	if v.id.Final() >= firstJava21 {
		least = max(least, 21)
	}
	for _, runtimes := range [][]int{standardJava, slices.Sorted(slices.Values(r.ExtraJava))} {
		if i := slices.IndexFunc(runtimes, func(java int) bool { return java >= least }); i >= 0 {
			return runtimes[i]
		}
	}
	return 0
}

// javaFor returns the Java on which the server would run a version, or 0 if it cannot.
func (s *server) javaFor(v paperVersion) int {
	switch java := s.run.defaultJava(v); {
	case s.Java != 0 && s.Java < v.MinJava:
		return 0
	case s.Java != 0:
		return s.Java
	case !s.OwnImage || s.running == nil:
		return java
	case v.id != s.home && cmp.Or(v.MinJava, java) > s.running.java:
		return 0
	}
	return s.running.java
}

// runningTarget describes the build that the server has, with or without Paper's help.
func (s *server) runningTarget() *target {
	if s.home == 0 || s.Current == nil && s.Running == nil || s.home != s.locked {
		return nil
	}
	v, listed := s.run.version(s.home)
	if current := s.Current; current != nil {
		if !listed {
			v = paperVersion{release.PaperVersion{Minecraft: current.Minecraft, MinJava: current.Java, JVMFlags: current.JVMFlags}, s.home}
		}
		return &target{v, release.PaperBuild{Number: current.Build, PublishedAt: current.PublishedAt, File: current.Paper}, current.Java}
	}
	if !listed {
		v = paperVersion{release.PaperVersion{Minecraft: s.home.String()}, s.home}
		if s.home.Final() >= firstJava25 {
			v.MinJava = 25
		}
	}
	return &target{v, release.PaperBuild{Number: s.Running.Build}, cmp.Or(s.run.defaultJava(v), v.MinJava)}
}

// builds returns a version's builds. It reports false, and asks for them, if they have not been fetched.
func (s *server) builds(v paperVersion) (Builds, bool) {
	if _, listed := s.run.version(v.id); !listed {
		return Builds{Unavailable: s.run.Paper.Unavailable}, true
	}
	builds, fetched := s.run.Paper.Builds[v.Minecraft]
	if !fetched {
		s.run.neededBuilds[v.Minecraft], s.provisional = true, true
	}
	return builds, fetched
}

// eligibleBuild returns the build that the server would take of a version, or nil.
func (s *server) eligibleBuild(v paperVersion, builds []release.PaperBuild) *release.PaperBuild {
	s.run.work.spend(len(builds))
	running := s.runningBuild(v, builds)
	best := highest(builds, func(b *release.PaperBuild) bool {
		return s.suits(v, b) && s.mayTake(v, b) && !s.buildFails(v, b, builds)
	})
	if number, exact := s.Paper.Build(); exact && s.Paper.Contains(v.id) {
		if running != nil && running.Number == number {
			return running
		}
		return best
	}
	if running != nil && (best == nil || best.Number <= running.Number) {
		return running
	}
	return best
}

// suits reports whether the spec allows a build: it names it, or the build is in the channel and old enough.
func (s *server) suits(v paperVersion, b *release.PaperBuild) bool {
	if number, exact := s.Paper.Build(); exact && s.Paper.Contains(v.id) {
		return b.Number == number
	}
	return b.Channel <= s.Channel && s.run.ripe(b.PublishedAt, s.Delay)
}

// runningBuild returns the build that the server runs or that last ran its world, if it is of this version.
func (s *server) runningBuild(v paperVersion, builds []release.PaperBuild) *release.PaperBuild {
	switch {
	case v.id != s.home:
		return nil
	case s.running == nil:
		return highest(builds, func(b *release.PaperBuild) bool { return s.WorldBuild != 0 && b.Number == s.WorldBuild })
	}
	own := &s.running.build
	listed := highest(builds, func(b *release.PaperBuild) bool {
		return b.Number == own.Number && (own.File.Hash == "" || b.File.Hash == own.File.Hash)
	})
	return cmp.Or(listed, own)
}

func highest(builds []release.PaperBuild, test func(*release.PaperBuild) bool) *release.PaperBuild {
	var best *release.PaperBuild
	for i := range builds {
		if b := &builds[i]; test(b) && (best == nil || b.Number > best.Number) {
			best = b
		}
	}
	return best
}

// nextBuild returns the build that will be the first to come of age among those above a number, or nil.
func (s *server) nextBuild(builds []release.PaperBuild, above int) *release.PaperBuild {
	var next *release.PaperBuild
	for i := range builds {
		b := &builds[i]
		if b.Number > above && b.Channel <= s.Channel && !s.run.ripe(b.PublishedAt, s.Delay) &&
			(next == nil || cmp.Or(b.PublishedAt.Compare(next.PublishedAt), next.Number-b.Number) < 0) {
			next = b
		}
	}
	return next
}
