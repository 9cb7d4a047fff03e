package verbs_test

import (
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"
	"unicode"

	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/verbs"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

const manifests = `
apiVersion: mc.k8s.lex.la/v1alpha1
kind: PaperMCServer
metadata: {name: survival}
spec: {paperVersion: latest}
---
apiVersion: mc.k8s.lex.la/v1alpha1
kind: Plugin
metadata: {name: maps}
spec: {source: {type: modrinth, project: Maps}, instanceSelector: {}}
`

const hostileName = "1.0\x1b[2J\u009b\u202e\n"

type outcome struct {
	code     int
	out, err string
}

func run(t *testing.T, input string, args ...string) outcome {
	t.Helper()
	r, then := repositories.New(), time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	r.PublishPaper(repositories.PaperBuild{Minecraft: "1.21.11", Number: 132, Time: then})
	r.PublishPaper(repositories.PaperBuild{Minecraft: "26.2", Number: 129, Time: then})
	for _, rel := range []repositories.Release{
		{Project: "Maps", Name: "2.0"},
		{Project: "Paid", Name: "3.0", Token: "hunter2"},
		{Project: "Odd", Name: hostileName},
	} {
		rel.Source, rel.Time, rel.Minecraft = release.Modrinth, then, []string{"1.21.11"}
		if rel.Project == "Odd" {
			rel.Files = []repositories.File{{Name: "odd.jar", Data: repositories.PluginJar(repositories.Descriptor{Name: "Odd", Version: "1"})}}
		}
		if err := r.Publish(rel); err != nil {
			t.Fatal(err)
		}
	}
	server := httptest.NewServer(r)
	defer server.Close()
	var out, errOut strings.Builder
	code := verbs.Run(t.Context(), args, verbs.Env{In: strings.NewReader(input), Out: &out, Err: &errOut, Environ: repositories.Environ(server.URL)})
	return outcome{code, out.String(), errOut.String()}
}

func TestPlanTableShowsWhatChanges(t *testing.T) {
	running := strings.Replace(manifests, "---", `status:
  currentPaperVersion: 1.21.11-build-99
  plugins: [{pluginRef: {name: maps}, installedVersion: "1.0"}, {pluginRef: {name: old}, name: Old, installedVersion: "5"}]
---`, 1)
	const want = `default/survival: Paper 1.21.11-build-99 -> 1.21.11-build-132, Java 21
  NAME   VERSION       SUPPORT    SOURCE     PLUGIN
  Maps   1.0 -> 2.0    declared   modrinth   maps
  Old    5 (removed)   -          -          old
`
	if got := run(t, running, "plan", "-f", "-"); got.code != verbs.ExitOK || !strings.HasPrefix(got.out, want) || !strings.Contains(got.out, "HoldsUpgrade") {
		t.Errorf("got %+v", got)
	}
}

func TestPlanForPrograms(t *testing.T) {
	for _, format := range []string{"json", "yaml"} {
		var plan struct {
			Servers []struct {
				PaperVersion string
				Java         int
				Plugins      []struct{ Name, Version, Support, URL, Hash string }
				Notes        []struct{ Reason, Plugin string }
			}
		}
		got := run(t, manifests, "plan", "-f", "-", "-o", format)
		if err := yaml.Unmarshal([]byte(got.out), &plan); err != nil || len(plan.Servers) != 1 {
			t.Fatalf("%v in %+v", err, got)
		}
		if s := plan.Servers[0]; s.PaperVersion != "1.21.11-build-132" || s.Java != 21 || !strings.HasPrefix(s.Plugins[0].Hash, "sha512:") || s.Notes[0].Plugin != "maps" {
			t.Errorf("got %s", got.out)
		}
	}
}

func TestExitCodes(t *testing.T) {
	private := strings.Replace(manifests, "Maps", "Paid, credentialsSecret: {name: s, key: k}", 1)
	for _, c := range []struct {
		input, args string
		code        int
		says        string
	}{
		{"", "version", verbs.ExitOK, "kubectl-mc dev"},
		{private + "---\n{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {k: hunter2}}", "plan -f -", verbs.ExitOK, "3.0"},
		{private, "plan -f -", verbs.ExitUnmet, "without credentials"},
		{strings.Replace(manifests, "latest", "latest, updateDelay: 1d", 1), "plan -f - --now 2020-01-01T12:00:00Z", verbs.ExitUnmet, "must wait"},
		{strings.Replace(manifests, "latest", "1.20", 1), "plan -f -", verbs.ExitError, `standard input:2: PaperMCServer "survival": spec.paperVersion`},
		{"", "plan --kubeconfig " + os.DevNull, verbs.ExitError, "add -f"},
		{manifests, "plan -f - --kubeconfig absent", verbs.ExitOK, "default/survival"},
		{"", "plan -f - -A", verbs.ExitError, "add --live"},
		{"", "why", verbs.ExitError, "use `kubectl mc why SERVER [VERSION]"},
		{"", "plan a.yaml", verbs.ExitError, "put -f before"},
		{"", "plan -f absent.yaml", verbs.ExitError, "absent.yaml: no such file"},
		{"", "plan -f - --now today", verbs.ExitError, "RFC 3339"},
		{"", "plan -f - -o xml", verbs.ExitError, "table, json or yaml"},
	} {
		got := run(t, c.input, strings.Fields(c.args)...)
		if got.code != c.code || !strings.Contains(got.out+got.err, c.says) || strings.Contains(got.out+got.err, "hunter2") {
			t.Errorf("%s: got %+v, want code %d and %q", c.args, got, c.code, c.says)
		}
	}
}

func TestOutsideTextCannotSteerTheTerminal(t *testing.T) {
	steers := func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
	for _, format := range []string{"table", "json", "yaml"} {
		got := run(t, strings.Replace(manifests, "Maps", "Odd", 1), "plan", "-f", "-", "-o", format)
		if !strings.Contains(got.out, "[2J") || strings.ContainsFunc(got.out, steers) {
			t.Errorf("%s: got %q, %q", format, got.out, got.err)
		}
	}
	got := run(t, strings.Replace(manifests, "paperVersion", `"\e[2J"`, 1), "plan", "-f", "-")
	if !strings.Contains(got.err, "[2J") || strings.ContainsFunc(got.err, steers) {
		t.Errorf("got %q", got.err)
	}
}
