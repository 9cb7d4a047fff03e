package view

import (
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// Snapshots is what there is to know of a server's snapshots.
type Snapshots struct {
	BeforeUpdate v1alpha1.SnapshotPolicy `json:"beforeUpdate"`
	Keep         int32                   `json:"keep"`
	Latest       *v1alpha1.TakenSnapshot `json:"latest,omitempty"`
	// Step is that of the snapshot that is being taken.
	Step v1alpha1.SnapshotStep `json:"step,omitempty"`
	// Problem is why the last one failed, or why none can be taken.
	Problem *Reason `json:"problem,omitempty"`
}

func viewSnapshots(object *v1alpha1.PaperMCServer) *Snapshots {
	spec, status := object.Spec.Snapshot, object.Status.Snapshot
	view := &Snapshots{
		BeforeUpdate: spec.BeforeUpdate, Keep: spec.Keep, Latest: status.Latest,
		Problem: reasonIf(object.Status.Conditions, v1alpha1.ConditionSnapshotReady, metav1.ConditionFalse),
	}
	if status.Attempt.Active() {
		view.Step = status.Attempt.Step
	}
	if !spec.BeforeUpdate.Enabled() && view.Latest == nil && view.Step == "" && view.Problem == nil {
		return nil
	}
	return view
}

// Facts words snapshots, which may be nil, for people.
func (s *Snapshots) Facts(now time.Time) []Fact {
	if s == nil {
		return nil
	}
	policy := "on request"
	switch s.BeforeUpdate {
	case v1alpha1.SnapshotAlways:
		policy = fmt.Sprintf("before every update, keeping %d", s.Keep)
	case v1alpha1.SnapshotMinecraft:
		policy = fmt.Sprintf("before a Minecraft upgrade, keeping %d", s.Keep)
	case v1alpha1.SnapshotNever:
	}
	if s.Step != "" {
		policy += "; one is under way (" + strings.ToLower(string(s.Step)) + ")"
	}
	facts := []Fact{{Label: "Snapshots", Text: policy}}
	if last := s.Latest; last != nil {
		text := fmt.Sprintf("%s, on %s, %s", last.Name, last.PaperVersion, Relative(last.StartedAt.Time, now))
		if !last.Quiet {
			text += ", not saved first"
		}
		facts = append(facts, Fact{Label: "Last snapshot", Text: text})
	}
	return facts
}
