package manifest

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

// checkStatus checks the part of a status that says what is running, since people write that by hand.
func checkStatus(status *v1alpha1.PaperMCServerStatus) field.ErrorList {
	var problems field.ErrorList
	current := field.NewPath("status", "currentPaperVersion")
	if status.CurrentPaperVersion != "" {
		if _, _, err := version.ParseBuild(status.CurrentPaperVersion); err != nil {
			problems = append(problems, field.Invalid(current, field.OmitValueType{}, err.Error()))
		}
	} else if slices.ContainsFunc(status.Plugins, func(p v1alpha1.ServerPlugin) bool { return p.InstalledVersion != "" }) {
		problems = append(problems, field.Required(current, "plugins are installed, so name the build that runs them, such as 1.21.11-build-132"))
	}
	if status.WorldVersion != "" {
		if _, err := version.ParseMinecraft(status.WorldVersion); err != nil {
			problems = append(problems, field.Invalid(field.NewPath("status", "worldVersion"), field.OmitValueType{}, err.Error()))
		}
	}
	return problems
}
