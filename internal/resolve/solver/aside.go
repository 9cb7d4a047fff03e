package solver

import (
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

// maxSetAside ends the search among a project's older releases, or a version's older builds. After so many
// failures the cause lies elsewhere, and each further try would cost a trial.
const maxSetAside = 3

func (s *server) setAside(hash string, m version.Minecraft) *SetAside {
	for i := range s.SetAside {
		if aside := &s.SetAside[i]; aside.Hash == hash && hash != "" && aside.Minecraft == m.String() {
			return aside
		}
	}
	return nil
}

// buildAside is setAside for a build of Paper.
func (s *server) buildAside(hash string, m version.Minecraft) *SetAside {
	for i := range s.SetAside {
		if aside := &s.SetAside[i]; aside.Hash == "" {
			if ceiling, err := version.ParseMinecraft(aside.Minecraft); err == nil && m > ceiling && ceiling >= s.home {
				return aside
			}
		}
	}
	return s.setAside(hash, m)
}

// givenUp reports whether too many newer releases have been set aside to try this one.
func (s *server) givenUp(d *demand, e *entry, m version.Minecraft) bool {
	if len(s.SetAside) < maxSetAside || e == d.installed && m == s.home {
		return false
	}
	failures := 0
	for _, newer := range d.eligible {
		if failures >= maxSetAside || compare(newer, e) <= 0 {
			break
		}
		d.work.spend(lookupCost + len(s.SetAside))
		if s.setAside(newer.download().Hash, m) != nil {
			failures++
		}
	}
	return failures >= maxSetAside
}

// buildFails reports whether a build has been set aside, or too many newer ones have.
func (s *server) buildFails(v paperVersion, b *release.PaperBuild, builds []release.PaperBuild) bool {
	if len(s.SetAside) == 0 {
		return false
	}
	fails := func(other release.PaperBuild) bool { return s.buildAside(other.File.Hash, v.id) != nil }
	if _, exact := s.Paper.Build(); exact || len(s.SetAside) < maxSetAside || fails(*b) {
		return fails(*b)
	}
	s.run.work.spend(len(builds) * lookupCost)
	newer := slices.DeleteFunc(slices.Clone(builds), func(other release.PaperBuild) bool { return other.Number < b.Number || !fails(other) })
	return len(newer) >= maxSetAside
}
