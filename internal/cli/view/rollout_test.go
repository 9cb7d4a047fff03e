package view_test

import (
	"fmt"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/view"
)

func TestFacts(t *testing.T) {
	for manifest, want := range map[string]string{
		`{}`:                               "[]",
		`{spec: {trial: {enabled: true}}}`: "[{Trial on, with nothing to try}]",
		`{spec: {trial: {enabled: true}}, status: {trial: {phase: Passed, setAside: [{name: Shop, version: "2.0", minecraft: "26.2"}]}}}`: "[{Trial passed} {Set aside Shop 2.0, on Minecraft 26.2}]",
		`{spec: {canary: {soak: 1d}}, status: {canary: {servers: [test], awaiting: [
  {version: 26.2-build-9, until: "2027-01-01T15:00:00Z"}, {plugin: shop, version: "2.0", failed: true}]}}}`: "[{Follows test (soak: 1d)} {Awaits Paper 26.2-build-9, proved in 3h} {Awaits shop 2.0, failed on a canary}]",
		`{status: {soak: {releases: [{name: Shop, version: "2.0", healthySeconds: 3600, healthySince: "2027-01-01T08:00:00Z"},
  {name: Shop, version: "1.0", replaced: true, failure: old}]}}}`: "[{Canary Shop 2.0 has been healthy for 5h}]",
	} {
		var object v1alpha1.PaperMCServer
		if err := yaml.UnmarshalStrict([]byte(manifest), &object); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(view.OfServer(&object).Rollout.Facts(time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC))); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", manifest, got, want)
		}
	}
}
