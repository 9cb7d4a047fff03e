package webhook

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

// downgrade refuses a paperVersion that only a Minecraft older than the world's can satisfy.
// A lower build of the same version is no downgrade.
func downgrade(paperVersion string, status *v1alpha1.PaperMCServerStatus) field.ErrorList {
	selector, err := version.ParseSelector(paperVersion)
	floor := worldVersion(status)
	if err != nil || !liesBelow(selector, floor) {
		return nil
	}
	return field.ErrorList{field.Invalid(field.NewPath("spec", "paperVersion"), paperVersion, fmt.Sprintf(
		"the world has been opened by Minecraft %[1]s and an older one would damage it: "+
			"ask for %[1]s or later, or restore an older backup into a new server", floor))}
}

// worldVersion is zero, and so below every version, for a server that has never run.
func worldVersion(status *v1alpha1.PaperMCServerStatus) version.Minecraft {
	opened, _ := version.ParseMinecraft(status.WorldVersion)
	running, _, _ := version.ParseBuild(status.CurrentPaperVersion)
	return max(opened, running)
}

// liesBelow reports whether a selector names versions below floor and none from floor up.
func liesBelow(selector version.Selector, floor version.Minecraft) bool {
	if exact, ok := selector.Exact(); ok {
		return exact < floor
	}
	// A webhook cannot wait for the list of real releases, so a range is tried on every plausible number.
	below := false
	for release := range plausibleReleases {
		if !selector.Contains(release) {
			continue
		}
		if release >= floor {
			return false
		}
		below = true
	}
	return below
}

// plausibleReleases yields 1.x.y and, since versions are named after their year, 26.x.y to 60.x.y.
func plausibleReleases(yield func(version.Minecraft) bool) {
	const firstYear, lastYear, parts = 26, 60, 25
	for major := uint64(1); major <= lastYear; major = max(major+1, firstYear) {
		for n := range uint64(parts * parts) {
			if !yield(version.Release(major, n/parts, n%parts)) {
				return
			}
		}
	}
}
