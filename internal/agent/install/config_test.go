package install_test

import (
	"cmp"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/jarstore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func TestFileModes(t *testing.T) {
	s := newServer(t, map[string]string{"replaced": "old", "created": "old", "merged.yml": "a: 1 # why\nb: 2\n"})
	s.install(Revision(s.Lock("1.21.4"), map[string]string{"motd": "spec"},
		File{Path: "replaced", Mode: agentapi.Replace, Content: "new"},
		File{Path: "created", Mode: agentapi.Create, Content: "new"},
		File{Path: "deep/er/empty", Mode: agentapi.Create},
		File{Path: "merged.yml", Mode: agentapi.Merge, Content: "a: 3"},
		File{Path: "server.properties", Mode: agentapi.Create, Content: "motd=file\npvp=false\n"}))
	files := s.files()
	for name, want := range map[string]string{
		"replaced": "new", "created": "old", "deep/er/empty": "", "merged.yml": "a: 3 # why\nb: 2\n", "server.properties": "motd=spec\npvp=false\n",
	} {
		if got, ok := files[name]; !ok || got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestAMergeStartsFromThePluginsTemplate(t *testing.T) {
	const name, template = "plugins/A/lang/en.yml", "# Help\na: 1\nb: off\n"
	merging := func(content string) File { return File{Path: name, Mode: agentapi.Merge, Content: content} }
	for title, test := range map[string]struct {
		onVolume        map[string]string
		entry, template string
		files           []File
		want            string
	}{
		"missing file":      {files: []File{merging("a: 2"), merging("c: 3")}, want: "# Help\na: 2\nb: off\nc: 3\n"},
		"nothing to change": {files: []File{merging("a: 1")}, want: template},
		"existing file":     {onVolume: map[string]string{name: ""}, files: []File{merging("a: 2")}, want: "a: 2\n"},
		"created first":     {files: []File{{Path: name, Mode: agentapi.Create, Content: "z: 1\n"}, merging("a: 2")}, want: "z: 1\na: 2\n"},
		"replaced later":    {files: []File{merging("a: 2"), {Path: name, Mode: agentapi.Replace, Content: "z"}}, want: "z"},
		"no template":       {entry: "en.yml", files: []File{merging("a: 2")}, want: "a: 2\n"},
		"broken template":   {template: "a: @version@", files: []File{merging("a: 2")}, want: "a: 2\n"},
	} {
		t.Run(title, func(t *testing.T) {
			s := newServer(t, test.onVolume)
			l := s.Lock("1.21.4", "A@1", "AB@1")
			l.Plugins[1].File = s.Host(Zip("lang/en.yml", "other: plugin"))
			l.Plugins[0].File = s.Host(Zip(cmp.Or(test.entry, "lang/en.yml"), cmp.Or(test.template, template)))
			s.install(Revision(l, nil, test.files...))
			s.same(test.want, s.files()[name])
			if test.onVolume == nil {
				// This time the jar is in place already.
				Must(t, os.Remove(filepath.Join(s.dir, name)))
				s.install(Revision(l, nil, test.files...))
				s.same(test.want, s.files()[name])
			}
		})
	}
}

func TestDroppedPropertiesGoBackToWhatTheyWere(t *testing.T) {
	s := newServer(t, map[string]string{"server.properties": "white-list=true\npvp=true\n"})
	l := s.Lock("1.21.4")
	s.install(Revision(l, map[string]string{"white-list": "false", "motd": "one"}))
	s.install(Revision(l, map[string]string{"white-list": "false", "motd": "two"}))
	s.same("white-list=false\npvp=true\nmotd=two\n", s.files()["server.properties"])
	s.install(Revision(l, nil))
	s.same("white-list=true\npvp=true\n", s.files()["server.properties"])

	Put(t, s.dir, map[string]string{"server.properties": "motd=by hand\n"})
	s.install(Revision(l, nil))
	s.same("motd=by hand\n", s.files()["server.properties"])
}

func TestBadMergeChangesNothing(t *testing.T) {
	s := newServer(t, map[string]string{"z.json": "{broken"})
	s.refuses(Revision(s.Lock("1.21.4"), nil, File{Path: "a", Mode: agentapi.Replace}, File{Path: "z.json", Mode: agentapi.Merge, Content: "{}"}),
		agentapi.InstallFailed, "z.json")
}

func TestPathsStayInsideTheVolume(t *testing.T) {
	parent := t.TempDir()
	s := server{T: t, Repository: NewRepository(t), dir: filepath.Join(parent, "data")}
	Put(t, parent, map[string]string{"data/folder/file": ""})
	for _, name := range []string{"../x", "a/../../x", parent + "/x", "", ".", "folder", "a\x00b", "./" + volume.InstalledLock, "world/session.lock"} {
		s.refuses(Revision(s.Lock("1.21.4"), nil, File{Path: name, Mode: agentapi.Replace}), agentapi.InstallFailed, "spec.files")
	}
	s.refuses(Revision(s.Lock("1.21.4", "../../x@1"), nil), agentapi.InstallFailed, "../../x")
	l := s.Lock("1.21.4")
	l.Paper = s.Host(Zip("META-INF/download-context", l.Paper.Hash[7:]+"\t"+l.Paper.URL+"\t../../x"))
	s.refuses(Revision(l, nil), agentapi.InstallFailed, "download context")
	entries, _ := os.ReadDir(parent)
	s.same(1, len(entries))
}

func TestLinksAndPipesLeadNowhere(t *testing.T) {
	l := NewRepository(t).Lock("1.21.4", "A@1")
	// An install either works around each of these or refuses.
	for name, works := range map[string]bool{
		"plugins": false, "cache": false, "config": false, "config/merged.yml": false, "server.properties": false, "eula.txt": false,
		"world/level.dat": false, "world/session.lock": false, agentapi.StateDir: false, volume.StoreDir: false,
		"config/replaced": true, "plugins/stray.jar": true, agentapi.PaperJar: true, volume.InstalledLock: true, volume.Ledger: true,
		jarstore.Plugins(l)[0].Path: true, jarstore.Plugins(l)[0].Stored(): true,
	} {
		for _, kind := range []string{"link to a folder", "link to a file", "pipe"} {
			t.Run(name+" as a "+kind, func(t *testing.T) {
				s, outside := newServer(t, nil), t.TempDir()
				Put(t, outside, map[string]string{"secret": "secret: 1\n"})
				trap := filepath.Join(s.dir, name)
				Must(t, os.MkdirAll(filepath.Dir(trap), 0o755))
				switch kind {
				case "link to a folder":
					Must(t, os.Symlink(outside, trap))
				case "link to a file":
					relative, _ := filepath.Rel(filepath.Dir(trap), outside+"/secret")
					Must(t, os.Symlink(relative, trap))
				default:
					Must(t, syscall.Mkfifo(trap, 0o644))
				}
				err := s.try(Faults{}, Revision(s.Lock("1.21.4", "A@1"), nil,
					File{Path: "config/merged.yml", Mode: agentapi.Merge, Content: "a: 1"}, File{Path: "config/replaced", Mode: agentapi.Replace}))
				if (err == nil) != works {
					t.Errorf("got error %v, want success %v", err, works)
				}
				s.same(map[string]string{"secret": "secret: 1\n"}, FilesIn(t, outside))
			})
		}
	}
}
