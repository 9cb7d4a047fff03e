package view

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// History is a server's transitions, oldest first.
type History []Transition

// Transition is something that has happened to a server, with the words of its event.
type Transition struct {
	v1alpha1.Transition `json:",inline"`
	// Event is the event's reason, such as UpdateCompleted.
	Event   string `json:"event"`
	Message string `json:"message"`
	Warning bool   `json:"warning,omitempty"`
}

func viewHistory(entries []v1alpha1.Transition) History {
	history := make(History, len(entries))
	for i, entry := range entries {
		event := status.Describe(entry)
		history[i] = Transition{
			Transition: entry, Event: event.Reason, Message: cmp.Or(event.Message, event.Reason), Warning: event.Type == corev1.EventTypeWarning,
		}
	}
	return history
}

// NewestFirst returns the transitions in the order in which people read them.
func (h History) NewestFirst() []Transition {
	reversed := slices.Clone(h)
	slices.Reverse(reversed)
	return reversed
}
