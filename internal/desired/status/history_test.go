package status_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

func TestHistoryKeepsTheLastTwentyAndEachIsNewOnce(t *testing.T) {
	var st v1alpha1.PaperMCServerStatus
	for sequence := int64(1); sequence <= 50; sequence++ {
		before := st.DeepCopy()
		status.Record(&st, v1alpha1.Transition{Detail: strings.Repeat("x", 5000), Plugins: make([]string, 500)}, time.Unix(0, 0))
		if added := status.Transitions(before, &st); len(added) != 1 || added[0].Sequence != sequence {
			t.Fatalf("transition %d: got %d new ones", sequence, len(added))
		}
	}
	if oldest := st.History[0]; len(st.History) != v1alpha1.MaxHistory || oldest.Sequence != 31 || len(oldest.Detail) > 1024 || len(oldest.Plugins) > 50 {
		t.Errorf("got %d transitions from %d, with %d bytes and %d plugins", len(st.History), oldest.Sequence, len(oldest.Detail), len(oldest.Plugins))
	}
}

func TestStatesAreRecordedAsTheyBeginAndEnd(t *testing.T) {
	held := []v1alpha1.Note{{Reason: "HoldsUpgrade", Plugin: "homes"}}
	for _, c := range []struct {
		before, after v1alpha1.PaperMCServerStatus
		want          []string
	}{
		{after: v1alpha1.PaperMCServerStatus{Notes: held}, want: []string{"HeldBack"}},
		{before: v1alpha1.PaperMCServerStatus{Notes: held}, after: v1alpha1.PaperMCServerStatus{Notes: held}},
		{before: v1alpha1.PaperMCServerStatus{Notes: held}, want: []string{"HoldEnded"}},
		{after: v1alpha1.PaperMCServerStatus{Fault: v1alpha1.FaultCrashing}, want: []string{"Crashing"}},
		{before: v1alpha1.PaperMCServerStatus{Fault: v1alpha1.FaultCrashing}, want: []string{"FaultEnded"}},
		{after: v1alpha1.PaperMCServerStatus{Fault: v1alpha1.FaultUpdateFailed}},
		{after: v1alpha1.PaperMCServerStatus{InspectedClaim: "claim", WorldVersion: "1.21.4"}, want: []string{"WorldFound"}},
	} {
		status.RecordStates(&c.before, &c.after, time.Unix(0, 0))
		var got []string
		for _, entry := range c.after.History {
			got = append(got, status.Describe(entry).Reason)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}
