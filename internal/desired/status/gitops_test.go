package status_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/test/gitops"
)

func TestGitOpsToolsReadEachPhase(t *testing.T) {
	now := time.Now()
	type change = func(*v1alpha1.PaperMCServer)
	condition := func(conditionType string, verdict status.Verdict) change {
		return func(s *v1alpha1.PaperMCServer) { status.Set(&s.Status.Conditions, conditionType, verdict, now) }
	}
	workload := func(reason string) change {
		return condition(v1alpha1.ConditionWorkloadReady, status.False(reason, ""))
	}
	blocked := func(reason string) change { return condition(v1alpha1.ConditionReconciled, status.False(reason, "")) }
	step := func(step v1alpha1.UpdateStep) change {
		return func(s *v1alpha1.PaperMCServer) {
			s.Status.Update = &v1alpha1.UpdateProgress{Purpose: v1alpha1.PurposeUpdate, Step: step}
		}
	}
	fresh := func(s *v1alpha1.PaperMCServer) {
		s.Status = v1alpha1.PaperMCServerStatus{ObservedGeneration: s.Generation}
	}
	edited := func(s *v1alpha1.PaperMCServer) { s.Generation++ }
	suspend := func(s *v1alpha1.PaperMCServer) { s.Spec.Suspend = true }
	stopped := func(s *v1alpha1.PaperMCServer) { s.Status.Stopped = v1alpha1.StoppedSuspended }
	failed := func(s *v1alpha1.PaperMCServer) { s.Status.LastUpdate = &v1alpha1.LastUpdate{} }
	deleted := func(s *v1alpha1.PaperMCServer) { s.DeletionTimestamp = new(metav1.NewTime(now)) }

	for name, c := range map[string]struct {
		changes []change
		phase   v1alpha1.Phase
		want    gitops.Health
	}{
		"choosing versions":      {[]change{fresh}, v1alpha1.PhasePending, gitops.Underway},
		"waiting for a release":  {[]change{fresh, blocked(status.ReasonAwaitingRelease)}, v1alpha1.PhasePending, gitops.Underway},
		"without the EULA":       {[]change{fresh, blocked(status.ReasonEULANotAccepted)}, v1alpha1.PhasePending, gitops.Bad},
		"paused before a start":  {[]change{fresh, blocked(status.ReasonPaused)}, v1alpha1.PhasePending, gitops.Paused},
		"starting":               {[]change{workload(status.ReasonStarting)}, v1alpha1.PhaseProvisioning, gitops.Underway},
		"running":                {nil, v1alpha1.PhaseRunning, gitops.Good},
		"paused while running":   {[]change{blocked(status.ReasonPaused)}, v1alpha1.PhaseRunning, gitops.Good},
		"held back":              {[]change{condition(v1alpha1.ConditionHeldBack, status.True("HoldsUpgrade", ""))}, v1alpha1.PhaseRunning, gitops.Good},
		"edit not seen yet":      {[]change{edited}, v1alpha1.PhaseRunning, gitops.Underway},
		"bad edit":               {[]change{blocked(status.ReasonInvalidSpec)}, v1alpha1.PhaseRunning, gitops.Bad},
		"waiting for the window": {[]change{step(v1alpha1.StepWaiting)}, v1alpha1.PhaseRunning, gitops.Good},
		"warning players":        {[]change{step(v1alpha1.StepWarning)}, v1alpha1.PhaseUpdating, gitops.Good},
		"restarting":             {[]change{step(v1alpha1.StepVerifying), workload(status.ReasonStarting)}, v1alpha1.PhaseUpdating, gitops.Underway},
		"suspending":             {[]change{suspend}, v1alpha1.PhaseRunning, gitops.Underway},
		"suspended":              {[]change{suspend, stopped, workload(status.ReasonStopped)}, v1alpha1.PhaseSuspended, gitops.Good},
		"resuming":               {[]change{stopped, workload(status.ReasonStopped)}, v1alpha1.PhaseSuspended, gitops.Underway},
		"crashing":               {[]change{workload(status.ReasonCrashing)}, v1alpha1.PhaseFailed, gitops.Bad},
		"update failed":          {[]change{failed}, v1alpha1.PhaseFailed, gitops.Bad},
		"fix not seen yet":       {[]change{failed, edited}, v1alpha1.PhaseFailed, gitops.Underway},
		"being repaired":         {[]change{failed, step(v1alpha1.StepStopping)}, v1alpha1.PhaseUpdating, gitops.Underway},
		"deleting":               {[]change{deleted}, v1alpha1.PhaseDeleting, gitops.Leaving},
	} {
		t.Run(name, func(t *testing.T) {
			server := &v1alpha1.PaperMCServer{
				ObjectMeta: metav1.ObjectMeta{Generation: 1},
				Status:     v1alpha1.PaperMCServerStatus{ObservedGeneration: 1, Revisions: v1alpha1.Revisions{Current: "first"}},
			}
			condition(v1alpha1.ConditionWorkloadReady, status.True(status.ReasonAnswering, ""))(server)
			for _, apply := range c.changes {
				apply(server)
			}
			status.Summarize(server, now)
			if got := gitops.Read(t, server); server.Status.Phase != c.phase || got != c.want {
				t.Errorf("got %s and %v, want %s and %v", server.Status.Phase, got, c.phase, c.want)
			}
		})
	}
}
