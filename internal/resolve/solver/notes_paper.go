package solver

import (
	"cmp"
	"fmt"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

func (s *server) notePaperDown(why string) {
	if !slices.ContainsFunc(s.notes, func(n Note) bool { return n.Reason == Unavailable && n.Plugin == "" }) {
		s.note(Unavailable, "", fmt.Sprintf("Paper's API does not answer: %s. It will be tried again.", bounded(why)))
	}
}

func (s *server) noteYoungBuild(v paperVersion, above int) {
	if _, exact := s.Paper.Build(); exact && s.Paper.Contains(v.id) {
		return
	}
	if next := s.nextBuild(s.run.Paper.Builds[v.Minecraft].List, above); next != nil {
		s.note(TooYoung, "", fmt.Sprintf("Paper %s-build-%d is due at %s. Lower the server's updateDelay to take it sooner.",
			v.id, next.Number, date(next.PublishedAt.Add(s.Delay))))
	}
}

func (s *server) noteJava(v paperVersion) {
	java := max(v.MinJava, s.run.defaultJava(v))
	switch {
	case s.Java != 0:
		s.note(Unsupported, "", fmt.Sprintf("Minecraft %s needs Java %d, and javaVersion is %d. Raise or remove javaVersion.",
			v.id, v.MinJava, s.Java))
	case s.OwnImage && s.running != nil:
		s.note(HoldsUpgrade, "", fmt.Sprintf("Minecraft %s needs Java %d, and the server's own image is taken to have Java %d. "+
			"Use an image with Java %[2]d and set javaVersion: %[2]d.", v.id, java, s.running.java))
	default:
		s.note(HoldsUpgrade, "", fmt.Sprintf("Minecraft %s needs Java %d, for which the operator has no image. "+
			"Upgrade the operator, or give it one in RELATED_IMAGE_JAVA_%[2]d.", v.id, java))
	}
}

func (s *server) noteLost(candidate version.Minecraft) {
	for _, was := range s.lost {
		s.note(HoldsUpgrade, was.Resource, fmt.Sprintf("Minecraft %s is held back: %s is installed but has lost its Plugin. "+
			"The hold ends once its removal has been applied; to keep it, restore Plugin %s.", candidate, word(cmp.Or(was.Jar.Name, was.Resource)), word(was.Resource)))
	}
}

func (s *server) noteWorldHasNoBuild() {
	if s.run.Paper.Unavailable == "" {
		s.note(NotFound, "", fmt.Sprintf("The world was last opened by Minecraft %s, of which Paper has no build, and a world's first start "+
			"keeps its version. Open a copy of it once with a later version that Paper has, and import that.", s.home))
	}
}

// noteNoCandidate says why paperVersion leads nowhere.
func (s *server) noteNoCandidate(fitting []paperVersion) {
	exact, named := s.Paper.Exact()
	asked := word(s.Paper.String())
	if s.run.Paper.Unavailable != "" {
		s.notePaperDown(s.run.Paper.Unavailable)
	}
	fits := func(test func(version.Minecraft) bool) bool {
		return slices.ContainsFunc(s.run.versions, func(v paperVersion) bool { return test(v.id) })
	}
	switch {
	case len(fitting) > 0:
		s.noteNoBuild(fitting[0])
	case s.home != 0 && s.Paper.Contains(s.home):
	case s.running == nil && s.home != 0 && fits(func(m version.Minecraft) bool { return m > s.home && s.Paper.Matches(m) }):
		// An imported world moves once it has had its first lock.
	case named && exact < s.home || fits(func(m version.Minecraft) bool { return m < s.home && s.Paper.Contains(m) }):
		s.note(Downgrade, "", fmt.Sprintf("paperVersion %s is below Minecraft %s, and a world cannot go back, so the server stays there. "+
			"Raise paperVersion, or restore an older world into a new server.", asked, s.home))
	case s.run.Paper.Unavailable != "":
	case named:
		s.note(NotFound, "", fmt.Sprintf("Paper has no Minecraft %s. Set paperVersion to one that it has%s.", exact, s.run.neighbours(exact)))
	default:
		s.note(NotFound, "", fmt.Sprintf("Paper has no release from %s up that fits paperVersion %s. Widen the range, or name one version.",
			version.OldestFloating, asked))
	}
}

func (s *server) noteNoBuild(v paperVersion) {
	// Java, age and an API that is down have been noted on the way here.
	if slices.ContainsFunc(s.notes, func(n Note) bool { return n.Plugin == "" }) {
		return
	}
	if number, exact := s.Paper.Build(); exact {
		s.note(NotFound, "", fmt.Sprintf("Paper has no build %d of Minecraft %s. Name another, or set paperVersion: %q for the newest.",
			number, v.id, v.id.String()))
	} else if s.target == nil || s.target.id != v.id {
		s.note(NotFound, "", fmt.Sprintf("Paper has no %s build of Minecraft %s. Set channel to a less stable one, or choose another paperVersion.",
			channelNames[s.Channel], v.id))
	}
}

// neighbours suggests the releases on either side of a version that Paper lacks.
func (r *run) neighbours(m version.Minecraft) string {
	var above, below version.Minecraft
	for _, v := range r.versions {
		if v.id.IsRelease() && v.id > m {
			above = v.id
		} else if v.id.IsRelease() {
			below = max(below, v.id)
		}
	}
	switch {
	case above != 0 && below != 0:
		return fmt.Sprintf(", such as %s or %s", below, above)
	case above != 0 || below != 0:
		return fmt.Sprintf(", such as %s", max(above, below))
	}
	return ""
}
