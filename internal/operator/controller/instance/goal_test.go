package instance

import (
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

var course = &v1alpha1.ServerTemplate{Spec: v1alpha1.ServerTemplateSpec{Steps: []v1alpha1.TemplateStep{{Name: "one", Image: "a"}, {Name: "two", Image: "b"}}}}

func TestWantedWorld(t *testing.T) {
	type status = v1alpha1.ServerInstanceStatus
	for name, c := range map[string]struct {
		status  status
		step    v1alpha1.StepName
		reset   string
		want    goal
		problem string
	}{
		"a new instance takes the first step":     {want: goal{"one", "a", ""}},
		"and uses up a reset that it came with":   {step: "two", reset: "x", want: goal{"two", "b", "x"}},
		"steps added later replace no world":      {status: status{Claim: "c"}},
		"until a reset":                           {status: status{Claim: "c"}, reset: "x", want: goal{"one", "a", "x"}},
		"a reset acts once":                       {status: status{Claim: "c", CurrentStep: "two", LastReset: "x"}, reset: "x"},
		"removing the annotation is no reset":     {status: status{Claim: "c", CurrentStep: "two", LastReset: "x"}},
		"a step remembers the last reset":         {status: status{Claim: "c", CurrentStep: "one", LastReset: "x"}, step: "two", want: goal{"two", "b", "x"}},
		"a step that has been removed still runs": {status: status{Claim: "c", CurrentStep: "old"}, step: "old"},
		"but cannot be reset":                     {status: status{Claim: "c", CurrentStep: "old"}, reset: "x", problem: reasonUnknownStep},
	} {
		instance := &v1alpha1.ServerInstance{Spec: v1alpha1.ServerInstanceSpec{Step: c.step}, Status: c.status}
		instance.Annotations = map[string]string{v1alpha1.AnnotationReset: c.reset}
		got, problem := wantedWorld(instance, course)
		if got == nil {
			got = &goal{}
		}
		if *got != c.want || problem.Reason != c.problem {
			t.Errorf("%s: got %+v and %q", name, *got, problem.Reason)
		}
	}
}

func TestOnlyMovingOnCompletesAStep(t *testing.T) {
	var status v1alpha1.ServerInstanceStatus
	for i, move := range []struct {
		to        v1alpha1.StepName
		completed []v1alpha1.StepName
	}{{"two", nil}, {"one", nil}, {"one", nil}, {"two", []v1alpha1.StepName{"one"}}, {"one", []v1alpha1.StepName{"one"}}, {"two", []v1alpha1.StepName{"one"}}} {
		status.Replacement = &v1alpha1.WorldReplacement{Step: move.to}
		if commit(&status, &course.Spec); !slices.Equal(status.CompletedSteps, move.completed) {
			t.Errorf("after move %d: %v", i, status.CompletedSteps)
		}
	}
}

func TestCountDown(t *testing.T) {
	expiry := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	const minute = time.Minute
	// All times are relative to the expiry.
	for _, c := range []struct {
		now, warning, end, next time.Duration
		due, last               bool
	}{
		{now: -time.Hour, warning: minute, next: -15 * minute},
		{now: -15 * minute, warning: minute, next: -5 * minute, due: true},
		{now: -2 * minute, warning: 90 * time.Second, next: -90 * time.Second, due: true},
		{now: -minute + time.Millisecond, warning: minute, next: -10 * time.Second, due: true, last: true},
		{now: -5 * time.Second, due: true},
		{now: time.Hour, warning: minute, end: 61 * minute, next: 61*minute - 10*time.Second, due: true, last: true},
	} {
		got := countDown(&v1alpha1.ServerInstanceStatus{ExpiresAt: new(metav1.NewTime(expiry))}, c.warning, expiry.Add(c.now))
		if got.end.Sub(expiry) != c.end || got.next.Sub(expiry) != c.next || (got.notice != "") != c.due || got.last != c.last {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
