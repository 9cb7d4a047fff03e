package manifest_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/manifest"
)

const server = `apiVersion: mc.k8s.lex.la/v1alpha1
kind: PaperMCServer
metadata:
  name: survival
spec:
  paperVersion: "1.20"
  eula: yes
  properties: {motd: Café, level-seed: -4172144997902289642}
status:
  currentPaperVersion: 1.20-build-17
  plugins: [{pluginRef: {name: maps}, installedVersion: "1.0"}]
`

const plugin = `apiVersion: mc.k8s.lex.la/v1alpha1
kind: Plugin
metadata:
  name: maps
spec:
  source: {type: hangar, project: Maps}
  instanceSelector: {}
`

const both = server + "---\n" + plugin

func load(text string) (*manifest.Set, error) {
	return manifest.Load(manifest.Options{Paths: []string{manifest.Stdin}, Stdin: strings.NewReader(text)})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asJSON(text string) string { return string(must(yaml.YAMLToJSON([]byte(text)))) }

func TestDefaultsAndValues(t *testing.T) {
	set := must(load(both))
	got := set.Servers[0]
	if got.Namespace != "default" || !got.Spec.EULA || got.Spec.UpdateSchedule.MaintenanceWindow.Cron != "0 4 * * 0" ||
		string(got.Spec.Properties["level-seed"].Raw) != "-4172144997902289642" || got.Status.Plugins[0].InstalledVersion != "1.0" {
		t.Errorf("got %+v", got)
	}
	if scope := set.Plugins[0].Spec.VersionScope; scope != v1alpha1.VersionScopeShared {
		t.Errorf("versionScope is %q", scope)
	}
}

func TestFormsGiveTheSameResult(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		return must(unicode.UTF16(order, mark).NewEncoder().String(both))
	}
	want := must(load(both))
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(both, "\n", "\r\n"),
		"marks":           "\ufeff" + server + "\ufeff---\n" + plugin,
		"UTF-16LE":        utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":        utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16 unmarked": utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"empty documents": "# ours\n---\n---\n" + server + "...\n--- # next\n" + plugin + "---\n# end",
		"List":            `{"apiVersion": "v1", "kind": "List", "items": [` + asJSON(server) + ",\n\t" + asJSON(plugin) + "]}",
		"JSON stream":     asJSON(server) + "\n" + asJSON(plugin),
		"JSON in YAML":    asJSON(server) + "\n---\n" + asJSON(plugin),
		"said twice":      both + "---\n" + both,
		"other kinds":     both + "---\n{apiVersion: example.com/v1, kind: Plugin, spec: {a: 1, a: 2}}",
		"merge key":       strings.Replace(both, "{type: hangar,", "{<<: {type: hangar, project: Old},", 1),
	} {
		got, err := load(text)
		if err != nil || !reflect.DeepEqual(got.Servers, want.Servers) || !reflect.DeepEqual(got.Plugins, want.Plugins) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestRefusalsNameThePlace(t *testing.T) {
	edit := func(old, replacement string) string { return strings.Replace(both, old, replacement, 1) }
	for text, want := range map[string]string{
		edit(`"1.20"`, `1.20`):                       `standard input:1: PaperMCServer "survival": spec.paperVersion: Invalid value: "number": must be a string: put the value in quotes`,
		edit(`"1.0"`, `1.0`):                         "status.plugins[0].installedVersion",
		edit("eula", "eual"):                         "spec.eual: Forbidden: unknown field",
		edit("  name: maps", "  name: maps\n  x: y"): `standard input:13: Plugin "maps": metadata.x`,
		edit("  instanceSelector: {}\n", ""):         "spec.instanceSelector: Required",
		both + "  versionPolicy: pinned\n":           "spec.pinnedVersion",
		both + "  updateDelay: 3 days\n":             "must be a duration",
		both + "  versionConstraint: newish\n":       "spec.versionConstraint",
		edit("survival", "9lives"):                   "at most 52",
		edit("1.20-build-17", "soon"):                "status.currentPaperVersion",
		edit("v1alpha1", "v1"):                       "use mc.k8s.lex.la/v1alpha1",
		edit("kind: Plugin", "kind: plugin"):         "no such kind",
		edit("---\n", ""):                            "put --- between",
		edit("  eula", "\teula"):                     "not tabs",
		edit("Café", "Caf\xe9"):                      "line 8 is not UTF-8",
		both + "---\n" + plugin + "  optional: true": "defined differently at standard input:13",
		"{\n\"a\": [}":                               "line 2 is not valid JSON",
		"```yaml\n" + both + "```":                   "Markdown fence",
		edit("apiVersion: ", "apiVersion:\u00a0"):    "no-break spaces",
		"replicas: 3":                                "apiVersion or kind is missing",
		"# nothing":                                  "the input is empty",
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFolder(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"server.YAML": server, "more/plugin.json": asJSON(plugin),
		"README.md": "# no: [", "._server.yaml": "\x00\x05", ".git/a.yaml": "[", "kustomization.yaml": "resources: []",
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for recursive, plugins := range map[bool]int{false: 0, true: 1} {
		set, err := manifest.Load(manifest.Options{Paths: []string{dir}, Recursive: recursive, Namespace: "games"})
		if err != nil || len(set.Servers) != 1 || len(set.Plugins) != plugins || set.Servers[0].Namespace != "games" {
			t.Errorf("recursive %v: got %+v, %v", recursive, set, err)
		}
	}
}

func TestSecrets(t *testing.T) {
	set := must(load(`{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {a: b25l}, stringData: {b: two}}`))
	for key, want := range map[string]string{"a": "one", "b": "two"} {
		if got, err := set.SecretValue("default", v1alpha1.KeyRef{Name: "s", Key: key}); got != want || err != nil {
			t.Errorf("key %s: got %q, %v", key, got, err)
		}
	}
	if _, err := set.SecretValue("default", v1alpha1.KeyRef{Name: "s", Key: "c"}); err == nil || errors.Is(err, manifest.ErrNoSecret) {
		t.Errorf("a missing key gave %v", err)
	}
	if _, err := set.SecretValue("other", v1alpha1.KeyRef{Name: "s", Key: "a"}); !errors.Is(err, manifest.ErrNoSecret) {
		t.Errorf("another namespace gave %v", err)
	}
}
