// Package docs_test keeps the manual true to the API and to the command line.
package docs_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/manifest"
)

const root = "../.."

// skeletons complete a fragment. Their specs are the least that each kind requires.
var skeletons = map[string]string{
	"PaperMCServer":  `{paperVersion: latest}`,
	"Plugin":         `{source: {type: hangar, project: Maps}, instanceSelector: {}}`,
	"ServerTemplate": `{server: {paperVersion: latest}}`,
	"ServerInstance": `{templateRef: {name: class}}`,
}

var (
	fence     = regexp.MustCompile("(?ms)^ *```([a-z]*)\n(.*?)^ *```$")
	separator = regexp.MustCompile(`(?m)^ *--- *$`)
	heredoc   = regexp.MustCompile(`(?ms)kubectl [^\n]*-f - [^\n]*<<-?'?[A-Z]+'?\n(.*?)^ *[A-Z]+$`)
	kindHint  = regexp.MustCompile(`\A\s*# (\w+)`)
)

// block is a fenced block of a page.
type block struct{ place, language, text string }

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(root + "/*.md")
	err = errors.Join(err, filepath.WalkDir(root+"/docs", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			paths = append(paths, path)
		}
		return err
	}))
	texts := map[string]string{}
	for _, path := range paths {
		data, readErr := os.ReadFile(path)
		texts[strings.TrimPrefix(path, root+"/")], err = string(data), errors.Join(err, readErr)
	}
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

func blocks(t *testing.T) []block {
	t.Helper()
	var found []block
	for path, text := range pages(t) {
		for _, at := range fence.FindAllStringSubmatchIndex(text, -1) {
			place := fmt.Sprintf("%s:%d", path, strings.Count(text[:at[0]], "\n")+1)
			found = append(found, block{place, text[at[2]:at[3]], text[at[4]:at[5]]})
		}
	}
	return found
}

func load(text string) error {
	_, err := manifest.Load(manifest.Options{Paths: []string{manifest.Stdin}, Stdin: strings.NewReader(text)})
	return err
}

// check validates a whole object, or a fragment that has a spec. Any other YAML, such as a kustomization, need only parse.
func check(document string) error {
	var object map[string]any
	if err := yaml.UnmarshalStrict([]byte(document), &object); err != nil {
		var list []any
		if yaml.UnmarshalStrict([]byte(document), &list) == nil {
			return nil
		}
		return err
	}
	spec, isFragment := object["spec"].(map[string]any)
	switch kind, _ := object["kind"].(string); {
	case object["apiVersion"] != nil:
		return load(document)
	case kind != "" && skeletons[kind] == "", !isFragment:
		return nil
	case kind != "":
		return load(complete(kind, object, spec))
	}
	if hint := kindHint.FindStringSubmatch(document); hint != nil && skeletons[hint[1]] != "" {
		return load(complete(hint[1], object, spec))
	}
	var problems []error
	for _, kind := range slices.Sorted(maps.Keys(skeletons)) {
		err := load(complete(kind, object, spec))
		if err == nil {
			return nil
		}
		problems = append(problems, err)
	}
	return fmt.Errorf("the fragment fits no kind; give it `kind:` if it belongs to another program:\n%w", errors.Join(problems...))
}

func complete(kind string, fragment, spec map[string]any) string {
	var whole map[string]any
	if err := yaml.Unmarshal([]byte(skeletons[kind]), &whole); err != nil {
		panic(err)
	}
	maps.Copy(whole, spec)
	metadata := map[string]any{"name": "example"}
	given, _ := fragment["metadata"].(map[string]any)
	maps.Copy(metadata, given)
	object := maps.Clone(fragment)
	object["apiVersion"], object["kind"], object["metadata"], object["spec"] = "mc.k8s.lex.la/v1alpha1", kind, metadata, whole
	data, err := yaml.Marshal(object)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func TestManifestsInTheManual(t *testing.T) {
	checked := 0
	for _, b := range blocks(t) {
		var texts []string
		if b.language == "yaml" || b.language == "yml" {
			texts = []string{b.text}
		}
		for _, match := range heredoc.FindAllStringSubmatch(b.text, -1) {
			texts = append(texts, match[1])
		}
		for _, text := range texts {
			for _, document := range separator.Split(text, -1) {
				checked++
				if err := check(document); err != nil {
					t.Errorf("%s: %v", b.place, err)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("the manual has no manifests")
	}
}

func TestSamples(t *testing.T) {
	if _, err := manifest.Load(manifest.Options{Paths: []string{root + "/config/samples"}, Recursive: true}); err != nil {
		t.Error(err)
	}
}

func TestMistakesAreCaught(t *testing.T) {
	for _, document := range []string{
		"spec: {paperVersion: 1.20}",
		"spec: {updateSchedule: {checkCron: never}}",
		"# Plugin\nspec: {eula: true}",
		"kind: Plugin\nspec: {versionPolicy: pinned}",
		"{apiVersion: mc.k8s.lex.la/v1alpha1, kind: ServerTemplate, metadata: {name: a}, spec: {sever: {}}}",
		"spec: [",
		"# Plugin\nspec: {source: {type: jenkins, project: Kit}}",
		"# Plugin\nspec: {source: {type: jenkins, project: Kit, url: 'https://ci.example.com/job/Kit'}}",
		"# Plugin\nspec: {source: {type: jenkins, url: 'https://ci.example.com/job/Kit', checksum: 'sha256:" + strings.Repeat("0", 64) + "'}}",
		"# Plugin\nspec: {source: {type: curseforge, project: kit, url: 'https://example.com'}}",
		"# Plugin\nspec: {source: {type: geysermc, project: geyser, credentialsSecret: {name: a, key: b}}}",
	} {
		if check(document) == nil {
			t.Errorf("%q passes", document)
		}
	}
}
