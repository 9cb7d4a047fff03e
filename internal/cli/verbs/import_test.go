package verbs_test

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/manifest"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/verbs"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

func TestImport(t *testing.T) {
	jar := func(name, version string) []byte {
		return repositories.PluginJar(repositories.Descriptor{Name: name, Version: version})
	}
	const odd = "1.20\nkind: Secret\x1b[2J"
	files := map[string][]byte{
		"Ess.jar": jar("Ess", "2"), "Ess old.JAR": jar("Ess", "1"), "EssChat.jar": jar("Ess_Chat", "2"), "odd\n#.jar": jar("Ess.Chat", "1"),
		"Own.jar": jar("Own", "7"), "broken.jar": []byte("<html>"), "config.yml": nil, "update/Ess.jar": jar("Ess", "3"),
	}
	r := repositories.New()
	for i, published := range []repositories.Release{
		{Project: "ess", Name: "1.0", Files: []repositories.File{{Name: "Ess-1.0.jar", Data: files["Ess old.JAR"]}}},
		{Project: "ess", Name: "2.0", Files: []repositories.File{
			{Name: "Ess-2.0.jar", Data: files["Ess.jar"], Primary: true}, {Name: "EssChat-2.0.jar", Data: files["EssChat.jar"]}}},
		{Project: "odd", Name: odd, Channel: "beta", Files: []repositories.File{{Name: "odd.jar", Data: files["odd\n#.jar"]}}},
	} {
		published.Source, published.Time = release.Modrinth, time.Date(2020, 1, 1+i, 0, 0, 0, 0, time.UTC)
		if err := r.Publish(published); err != nil {
			t.Fatal(err)
		}
	}
	web := httptest.NewServer(r)
	defer web.Close()
	folder := t.TempDir()
	for name, data := range files {
		path := filepath.Join(folder, "plugins", name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, data, 0o600) != nil {
			t.Fatal("writing", path)
		}
	}
	importing := func(args ...string) outcome {
		var out, errOut strings.Builder
		code := verbs.Run(t.Context(), append([]string{"import"}, args...), verbs.Env{Out: &out, Err: &errOut, Environ: repositories.Environ(web.URL)})
		return outcome{code, out.String(), errOut.String()}
	}

	for _, format := range []string{"yaml", "json"} {
		got := importing(folder, "--pin", "-l", "server=survival", "-n", "games", "-o", format)
		set, err := manifest.Load(manifest.Options{Paths: []string{manifest.Stdin}, Stdin: strings.NewReader(got.out)})
		if err != nil || got.code != verbs.ExitOK || strings.Contains(got.out+got.err, "\x1b") {
			t.Fatalf("%v in %+v", err, got)
		}
		var plugins [][]string
		for _, p := range set.Plugins {
			plugins = append(plugins, []string{
				p.Namespace, p.Name, p.Spec.Source.Project, p.Spec.Source.File, string(p.Spec.Channel), p.Spec.PinnedVersion, p.Spec.InstanceSelector.MatchLabels["server"]})
		}
		if diff := cmp.Diff([][]string{
			{"games", "ess", "ess", "", "stable", "2.0", "survival"},
			{"games", "ess-chat", "ess", "EssChat-*.jar", "stable", "2.0", "survival"},
			{"games", "ess-chat-2", "odd", "", "beta", odd, "survival"},
		}, plugins); diff != "" {
			t.Error(diff)
		}
		for _, want := range []string{"Placed 3 of 6", "Own.jar: Modrinth does not have this file of Own 7", "broken.jar: not a Paper plugin", "same plugin as Ess.jar"} {
			if !strings.Contains(got.err, want) {
				t.Errorf("no %q in %s", want, got.err)
			}
		}
	}
	if got := importing(folder); strings.Contains(got.out, "pinned") || !strings.Contains(got.out, "instanceSelector: {}") {
		t.Errorf("by default, got %s", got.out)
	}
	if got := importing(t.TempDir()); got.code != verbs.ExitError || !strings.Contains(got.err, "has no jars") {
		t.Errorf("for an empty folder, got %+v", got)
	}
	r.SetFault(repositories.Target{Service: "modrinth"}, "html")
	if got := importing(folder); got.code != verbs.ExitUnmet || !strings.Contains(got.err, "could not be asked") {
		t.Errorf("with Modrinth down, got %+v", got)
	}
}

func TestImportRefusesAHugeFolder(t *testing.T) {
	folder := t.TempDir()
	for i := range 1001 {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".jar")), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	code := verbs.Run(t.Context(), []string{"import", folder}, verbs.Env{Out: &out, Err: &out})
	if code == verbs.ExitOK || !strings.Contains(out.String(), "the limit is 1000") {
		t.Errorf("got %d: %.300s", code, out.String())
	}
}
