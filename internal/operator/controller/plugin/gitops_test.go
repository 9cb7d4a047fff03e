package plugin

import (
	"errors"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve"
	"mc.k8s.lex.la/minecraft-operator/test/gitops"
)

func TestGitOpsToolsReadAPlugin(t *testing.T) {
	for name, c := range map[string]struct {
		plan *resolve.PluginPlan
		want gitops.Health
	}{
		"as the CRD defaults it":  {nil, gitops.Underway},
		"resolved with no server": {&resolve.PluginPlan{Repository: v1alpha1.RepositoryAvailable, ResolvedVersion: "1.0"}, gitops.Good},
		"repository down, cached": {&resolve.PluginPlan{Repository: v1alpha1.RepositoryOrphaned, ResolvedVersion: "1.0"}, gitops.Good},
		"repository down":         {&resolve.PluginPlan{Repository: v1alpha1.RepositoryUnavailable}, gitops.Underway},
		"no release yet":          {&resolve.PluginPlan{Repository: v1alpha1.RepositoryAvailable}, gitops.Underway},
		"no such project":         {&resolve.PluginPlan{Repository: v1alpha1.RepositoryUnavailable, Reason: "NotFound"}, gitops.Bad},
		"invalid":                 {&resolve.PluginPlan{Invalid: errors.New("spec.versionConstraint: no range")}, gitops.Bad},
	} {
		t.Run(name, func(t *testing.T) {
			plugin := &v1alpha1.Plugin{ObjectMeta: metav1.ObjectMeta{Generation: 1}, Status: v1alpha1.PluginStatus{ObservedGeneration: -1}}
			if c.plan != nil {
				plugin.Status = describe(plugin, c.plan, nil, time.Now())
			}
			if got := gitops.Read(t, plugin); got != c.want {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}
