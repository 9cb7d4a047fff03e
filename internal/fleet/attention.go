package fleet

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// Attention returns the most urgent thing that a person should look into, or nil.
func (s *Server) Attention() *Reason {
	conditions := s.Object.Status.Conditions
	switch {
	case s.Health == Troubled && s.Problem != nil:
		return s.Problem
	case s.Update != nil && s.Update.Blocked:
		return &s.Update.Progress
	case s.Rollout != nil && s.Rollout.Problem != nil:
		return s.Rollout.Problem
	case s.Health == Healthy:
		return reasonIf(conditions, v1alpha1.ConditionPluginsHealthy, metav1.ConditionFalse)
	}
	return nil
}

// SetAside returns a note for each Plugin with a release that is kept from the server because it has failed.
// A request to update tries those again.
func (s *Server) SetAside() []v1alpha1.Note {
	var notes []v1alpha1.Note
	for _, note := range s.Object.Status.Notes {
		listed := slices.ContainsFunc(notes, func(known v1alpha1.Note) bool { return known.Plugin == note.Plugin })
		if !listed && strings.Contains(note.Message, " is set aside because ") && !failedTrial(note) {
			notes = append(notes, note)
		}
	}
	return notes
}
