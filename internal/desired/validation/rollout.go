package validation

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

const leastTrialMemory = 128 << 20

// rollout checks spec.trial and spec.canary.
func rollout(at *field.Path, spec *v1alpha1.PaperMCServerSpec) field.ErrorList {
	var problems field.ErrorList
	if memory := spec.Trial.Memory; memory != nil && memory.CmpInt64(leastTrialMemory) < 0 {
		problems = invalid(at.Child("trial", "memory"), memory.String(), "is too small for Java: write a size such as 2Gi")
	}
	if canary := spec.Canary; canary != nil {
		problems = append(problems, selector(at.Child("canary", "selector"), &canary.Selector)...)
		problems = append(problems, duration(at.Child("canary", "soak"), canary.Soak, 0)...)
	}
	return problems
}
