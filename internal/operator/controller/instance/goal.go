package instance

import (
	"cmp"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/hosting"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// goal is a world that an instance asks for.
type goal struct {
	step         v1alpha1.StepName
	image, reset string
}

// wantedWorld returns nil if the present world is to stay, with a verdict if that is not what was asked.
// No change to a template ever asks for a new world.
func wantedWorld(instance *v1alpha1.ServerInstance, template *v1alpha1.ServerTemplate) (*goal, status.Verdict) {
	st := &instance.Status
	want := goal{step: cmp.Or(instance.Spec.Step, st.CurrentStep), reset: cmp.Or(instance.Annotations[v1alpha1.AnnotationReset], st.LastReset)}
	if st.Claim != "" && want.step == st.CurrentStep && want.reset == st.LastReset {
		return nil, status.Verdict{}
	}
	if problem := hosting.CheckStep(template, want.step); problem != nil {
		return nil, falsef(reasonUnknownStep, "%v. %s", problem, untouched(st))
	}
	if steps := template.Spec.Steps; len(steps) > 0 {
		step := steps[max(hosting.StepIndex(&template.Spec, want.step), 0)]
		want.step, want.image = step.Name, step.Image
	}
	return &want, status.Verdict{}
}

// servedBy reports whether a replacement leads to this goal, which may be nil.
func (g *goal) servedBy(replacement *v1alpha1.WorldReplacement) bool {
	return g != nil && *g == goal{replacement.Step, replacement.Image, replacement.Reset}
}

// commit makes the replacement's world the instance's.
func commit(status *v1alpha1.ServerInstanceStatus, template *v1alpha1.ServerTemplateSpec) {
	next, left := status.Replacement, status.CurrentStep
	forward := left != "" && left != next.Step && hosting.StepIndex(template, left) < hosting.StepIndex(template, next.Step)
	if forward && !slices.Contains(status.CompletedSteps, left) {
		status.CompletedSteps = append(status.CompletedSteps, left)
	}
	status.Claim, status.CurrentStep, status.LastReset, status.Replacement = next.Claim, next.Step, next.Reset, nil
}

func inStage(status *v1alpha1.ServerInstanceStatus, stage v1alpha1.ReplacementStage) bool {
	return status.Replacement != nil && status.Replacement.Stage == stage
}

func untouched(status *v1alpha1.ServerInstanceStatus) string {
	if status.Claim == "" {
		return "The server waits for its world."
	}
	return "The present world is left alone."
}
