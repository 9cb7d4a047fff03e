package manifest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/manifest"
)

func TestInputOverALimitIsRefused(t *testing.T) {
	laughs := "a0: &a0 [x, x]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for name, c := range map[string]struct{ text, want string }{
		"aliases of a text":  {"a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("*a,", 3000) + "]", "line 2: aliases expand past"},
		"the same in braces": {"{a: &a " + strings.Repeat("x", 100_000) + ", b: [" + strings.Repeat("*a,", 3000) + "]}", "aliases expand past"},
		"aliases of aliases": {laughs, "aliases expand past"},
		"a long list":        {"[" + strings.Repeat("1,", 2_000_000) + "1]", "limit of 2000000 keys"},
		"deep nesting":       {"a: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000), "limit of 100 levels"},
		"a tag's prefix":     {"%TAG ! long\n---\n" + plugin, "%TAG"},
		"many problems":      {"[" + strings.Repeat("1,", 5000) + "1]", "limit of 1000 problems"},
		"one key many times": {plugin + strings.Repeat("kind: Plugin\n", 20_000), `line 8: mapping key "kind" already defined at line 2`},
	} {
		if _, err := load(c.text); err == nil || !strings.Contains(err.Error(), c.want) || strings.Count(err.Error(), "\n") > 1000 {
			t.Errorf("%s: got %.300v, want %q", name, err, c.want)
		}
	}
}

func TestTheLimitsCountAllFilesTogether(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"a.json", "b.json", "c.json"} {
		text := `{"apiVersion": "v1", "kind": "Other", "text": "` + strings.Repeat(",", 1_100_000) + `"}`
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, err := manifest.Load(manifest.Options{Paths: []string{folder}})
	if err == nil || !strings.Contains(err.Error(), "b.json: the input is over the limit") || strings.Contains(err.Error(), "c.json") {
		t.Errorf("got %v", err)
	}
}

// What is accepted is defaulted, and means the same with a byte order mark.
func FuzzLoad(f *testing.F) {
	for _, text := range []string{both, asJSON(plugin), "kind: List\nitems: [&a " + asJSON(server) + ", *a]"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		set, err := load(text)
		if err != nil || strings.ContainsRune(text, 0) || strings.HasPrefix(text, "\uFEFF") || text[0] >= 0xFE {
			return
		}
		for _, loaded := range set.Servers {
			if loaded.Name == "" || loaded.Namespace == "" || loaded.Spec.PaperVersion == "" {
				t.Errorf("accepted %+v", loaded)
			}
		}
		marked, err := load("\uFEFF" + text)
		if err != nil || !reflect.DeepEqual(marked.Servers, set.Servers) || !reflect.DeepEqual(marked.Plugins, set.Plugins) {
			t.Errorf("with a mark: %+v, %v", marked, err)
		}
	})
}

// BenchmarkLongList reads a tenth of the entries that the limit allows.
func BenchmarkLongList(b *testing.B) {
	text := "apiVersion: v1\nkind: Other\nlist:\n" + strings.Repeat("- a: b\n", 100_000)
	b.ReportAllocs()
	for b.Loop() {
		must(load(text))
	}
}
