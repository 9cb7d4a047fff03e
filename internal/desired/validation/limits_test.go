package validation_test

import (
	"fmt"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/validation"
)

// repeat joins copies of a format, which takes the copy's number.
func repeat(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ", ")
}

func TestSelectorLimits(t *testing.T) {
	for _, c := range []specCase{
		{spec: `{matchLabels: {` + repeat(64, "k%d: v") + `}, matchExpressions: [{key: a, operator: In, values: [` + repeat(256, "v%d") + `]}]}`},
		{`{matchLabels: {` + repeat(10_000, `"no key %d": v`) + `}}`, ".matchLabels", "has 10000 labels, and the limit is 64: give"},
		{`{matchExpressions: [` + repeat(33, "{key: k%d, operator: Is}") + `]}`, ".matchExpressions", "the limit is 32"},
		{`{matchExpressions: [{key: a, operator: In, values: [` + repeat(257, `"no value %d"`) + `]}]}`, ".matchExpressions[0].values", "the limit is 256"},
	} {
		under := func(path string) specCase {
			if c.field == "" {
				return specCase{}
			}
			return specCase{field: path + c.field, says: c.says}
		}
		var plugin v1alpha1.Plugin
		decode(t, &plugin.Spec, `source: {type: hangar, project: Maps}`, "instanceSelector: "+c.spec)
		under("spec.instanceSelector").check(t, validation.Plugin(&plugin))
		var server v1alpha1.PaperMCServer
		decode(t, &server.Spec, serverDefaults, "canary: {selector: "+c.spec+"}")
		under("spec.canary.selector").check(t, validation.Server(&server))
		if selector, err := validation.Selector(&plugin.Spec.InstanceSelector); (err == nil) != (c.field == "") || (selector == nil) == (err == nil) {
			t.Errorf("%s: converting gives %v", c.field, err)
		}
	}
}

func TestServerLimits(t *testing.T) {
	for _, c := range []specCase{
		{`service: {labels: {` + repeat(65, `"no key %d": v`) + `}}`, "spec.service.labels", "the limit is 64"},
		{`service: {annotations: {` + repeat(65, "k%d: v") + `}}`, "spec.service.annotations", "the limit is 64"},
		{`properties: {motd: ` + strings.Repeat("x", 128<<10) + `}`, "spec.properties", "the limit is 131072"},
		{`podTemplate: {spec: {containers: [` + repeat(2000, "{name: c%d}") + `]}}`, "spec.podTemplate", "the limit is 2000"},
	} {
		var server v1alpha1.PaperMCServer
		decode(t, &server.Spec, serverDefaults, c.spec)
		c.spec = c.field
		c.check(t, validation.Server(&server))
	}
}

func TestBrief(t *testing.T) {
	long := strings.Repeat("é", 200)
	for spec, ends := range map[string]string{
		`rcon: {port: 25565}`:                                     "spec.rcon.port: Invalid value: 25565: is the port of the game itself: choose another",
		`jvm: {args: [` + repeat(100, long+"%d") + `]}`:           "start it with a hyphen, or remove it (and 95 more problems)]",
		`podTemplate: {spec: {` + repeat(90, long+"%d: 1") + `}}`: "see `kubectl explain podtemplate.template`",
		`properties: {` + repeat(9, long+"%d: [1]") + `}`:         "(and 4 more problems)]",
	} {
		var server v1alpha1.PaperMCServer
		decode(t, &server.Spec, serverDefaults, spec)
		if got := validation.Brief(validation.Server(&server)).ToAggregate().Error(); len(got) > 2000 || !strings.HasSuffix(got, ends) {
			t.Errorf("got %d bytes: %s", len(got), got)
		}
	}
}
