package solver

import (
	"cmp"
	"slices"
)

// explain returns the notes of a server whose decisions are all made, in a stable order.
func (s *server) explain() []Note {
	decided := len(s.notes)
	// An attempt that is cut short leaves nothing for the next.
	defer func() { s.notes = s.notes[:decided] }()
	for _, d := range s.demands {
		s.noteSpec(d)
	}
	if s.CanaryProblem != "" {
		s.note(Canary, "", Note{Cause: s.CanaryProblem})
	}
	if s.model != nil {
		s.noteYoungBuild(s.target.paperVersion, s.target.build.Number)
		s.noteHeldBuilds(s.target.paperVersion, s.target.build.Number)
		s.noteModel(s.model)
	} else {
		s.noteWaiting()
	}
	if s.top != nil && s.top.minecraft != s.home {
		s.noteBlockers()
	}
	order := func(a, b Note) int {
		return cmp.Or(cmp.Compare(a.Plugin, b.Plugin), cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Message, b.Message))
	}
	return slices.CompactFunc(slices.SortedStableFunc(slices.Values(s.notes), order), func(a, b Note) bool { return order(a, b) == 0 })
}

func (s *server) note(reason Reason, plugin string, note Note) {
	note.Reason, note.Plugin, note.Message = reason, plugin, note.render()
	s.notes = append(s.notes, note)
}
