package seed_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/seed"
)

func TestCopy(t *testing.T) {
	file := &fstest.MapFile{Data: []byte("text"), Mode: 0o444}
	link := func(to string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(to), Mode: fs.ModeSymlink} }
	for name, c := range map[string]struct {
		image   fstest.MapFS
		want    []string
		refusal string
	}{
		"a server's folder, less the lock of its server": {
			image: fstest.MapFS{"world/level.dat": {Data: []byte(agenttest.LevelDat("26.2"))}, "world/region/r.0.0.mca": file, "plugins/a b.yml": file, "plugins/up": link("../world"), ".minecraft-operator/lock.json": file},
			want:  []string{"lost+found/1", "plugins/a b.yml", "plugins/up", "world/level.dat", "world/region/r.0.0.mca"},
		},
		"no folder":              {refusal: "nothing under"},
		"an empty folder":        {image: fstest.MapFS{}, refusal: "nothing under"},
		"a link that leaves":     {image: fstest.MapFS{"world/out": link("../../etc")}, refusal: "would not come along"},
		"an absolute link":       {image: fstest.MapFS{"world": link("/srv/world")}, refusal: "would not come along"},
		"a damaged world":        {image: fstest.MapFS{"world/level.dat": file}, refusal: "cannot be read"},
		"a world at the top":     {image: fstest.MapFS{"level.dat": file}, refusal: "reading world/level.dat"},
		"a world by other names": {image: fstest.MapFS{"server.properties": {Data: []byte("level-name=class")}, "class/level.dat": file}, refusal: "reading class/level.dat"},
	} {
		t.Run(name, func(t *testing.T) {
			source, target := filepath.Join(t.TempDir(), "data"), t.TempDir()
			if c.image != nil {
				must(t, os.CopyFS(source, c.image))
			}
			must(t, os.CopyFS(target, fstest.MapFS{"world/half-copied": file, "lost+found/1": file}))
			err := seed.Copy(t.Context(), source, target)
			if c.refusal != "" {
				if err == nil || !strings.Contains(err.Error(), c.refusal) {
					t.Fatalf("got %v", err)
				}
				return
			}
			must(t, err)
			var got []string
			must(t, fs.WalkDir(os.DirFS(target), ".", func(name string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					got = append(got, name)
				}
				return err
			}))
			content, err := os.ReadFile(filepath.Join(target, "plugins/up/region/r.0.0.mca"))
			if !slices.Equal(got, c.want) || string(content) != "text" {
				t.Errorf("got %q, and %q through the link (%v)", got, content, err)
			}
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
