package install_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/install"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/jarstore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func TestUpdateSwapsOnlyManagedJars(t *testing.T) {
	s := newServer(t, map[string]string{
		"plugins/Alpha-0.9.jar":   PluginJar("Alpha", "0.9"),
		"plugins/update/a.tmp":    PluginJar("Alpha", "7"),
		"plugins/Alpha.jar":       PluginJar("Unrelated", "1"),
		"plugins/broken.jar":      "not a zip",
		"plugins/Beta/config.yml": "kept",
	})
	first, second := s.Lock("1.21.4", "Alpha@1", "Beta@1"), s.Lock("1.21.5", "Alpha@2")
	s.install(Revision(first, nil))
	Put(t, s.dir, map[string]string{"plugins/Alpha-0.9.jar": PluginJar("Alpha", "0.9.1")})
	s.install(Revision(second, nil))

	files, alpha := s.files(), jarstore.Plugins(second)[0]
	for name, want := range map[string]string{
		alpha.Path:                                       PluginJar("Alpha", "2"),
		jarstore.Plugins(first)[0].Path:                  "",
		jarstore.Plugins(first)[1].Path:                  "",
		jarstore.Plugins(first)[1].Stored():              PluginJar("Beta", "1"),
		"plugins/Alpha.jar":                              PluginJar("Unrelated", "1"),
		"plugins/broken.jar":                             "not a zip",
		"plugins/Beta/config.yml":                        "kept",
		"plugins/Alpha-0.9.jar":                          "",
		"plugins/update/a.tmp":                           "",
		volume.DisplacedDir + "/plugins/Alpha-0.9.jar":   PluginJar("Alpha", "0.9"),
		volume.DisplacedDir + "/plugins.2/Alpha-0.9.jar": PluginJar("Alpha", "0.9.1"),
		volume.DisplacedDir + "/plugins/update/a.tmp":    PluginJar("Alpha", "7"),
		"cache/mojang_1.21.5.jar":                        "Minecraft 1.21.5",
		"eula.txt":                                       "eula=true\n",
		agentapi.PaperJar:                                files[jarstore.Paper(second).Stored()],
		volume.InstalledLock:                             string(second.Encode()),
		volume.PreviousLock:                              string(first.Encode()),
	} {
		if files[name] != want {
			t.Errorf("%s holds %q, want %q", name, files[name], want)
		}
	}
	placed, _ := os.Stat(filepath.Join(s.dir, alpha.Path))
	stored, _ := os.Stat(filepath.Join(s.dir, alpha.Stored()))
	s.same(true, os.SameFile(placed, stored))

	s.Close()
	s.install(Revision(s.Lock("1.21.5", "Alpha@1", "Beta@1"), nil))
}

func TestRestartNeedsNoNetworkAndNoRoom(t *testing.T) {
	s := newServer(t, nil)
	revision := Revision(s.Lock("1.21.4", "A@1"), map[string]string{"motd": "a: b"},
		File{Path: "a.yml", Mode: agentapi.Merge, Content: "k: 'v'"}, File{Path: "b", Mode: agentapi.Replace, Content: "b"})
	s.install(revision)
	Put(t, s.dir, map[string]string{"server.properties": "#Rewritten\npvp=true\nmotd=a\\: b\n", "a.yml": "j: 1\n\nk: v\n"})
	Must(t, os.RemoveAll(filepath.Join(s.dir, volume.StoreDir)))
	before, requests := s.files(), s.Requests.Load()
	Must(t, s.try(Faults{Room: func() volume.Space { return volume.Space{Total: 1} }, Before: func(op, _ string) error {
		if slices.Contains([]string{"create", "write", "mkdir", "link", "rename"}, op) {
			return syscall.ENOSPC
		}
		return nil
	}}, revision))
	s.same(before, s.files())
	s.same(requests, s.Requests.Load())
}

func TestChangedJarIsKeptAndReplaced(t *testing.T) {
	s := newServer(t, nil)
	l := s.Lock("1.21.4", "A@1")
	s.install(Revision(l, nil))
	name := jarstore.Plugins(l)[0].Path
	Put(t, s.dir, map[string]string{name: PluginJar("A", "2"), agentapi.PaperJar: "damaged", volume.Ledger: "{"})
	s.Close()
	s.install(Revision(l, nil))
	files := s.files()
	s.same(PluginJar("A", "1"), files[name])
	s.same(PluginJar("A", "2"), files[volume.DisplacedDir+"/"+name])
	s.same(files[jarstore.Paper(l).Stored()], files[agentapi.PaperJar])
}

func TestWorldIsNeverDowngraded(t *testing.T) {
	for name, test := range map[string]struct {
		files      map[string]string
		properties map[string]string
		reason     agentapi.FailureReason
		mention    string
	}{
		"newer":         {map[string]string{"world/level.dat": LevelDat("1.21.10")}, nil, agentapi.WorldNewer, "1.21.10"},
		"next scheme":   {map[string]string{"world/level.dat": LevelDat("26.1 Snapshot 3")}, nil, agentapi.WorldNewer, "26.1"},
		"named on disk": {map[string]string{"server.properties": "level-name=my world", "my world/level.dat": LevelDat("26.1")}, nil, agentapi.WorldNewer, "my world"},
		"named in spec": {map[string]string{"b/level.dat": LevelDat("26.1")}, map[string]string{"level-name": "b"}, agentapi.WorldNewer, "26.1"},
		"backup copy":   {map[string]string{"world/level.dat": "", "world/level.dat_old": LevelDat("26.1")}, nil, agentapi.WorldNewer, "26.1"},
		"unreadable":    {map[string]string{"world/level.dat": "junk"}, nil, agentapi.InstallFailed, "world/level.dat"},
		"outside":       {nil, map[string]string{"level-name": "../w"}, agentapi.InstallFailed, "level-name"},
		"newer format":  {map[string]string{volume.Ledger: `{"format":2}`}, nil, agentapi.InstallFailed, "format 2"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t, test.files)
			s.refuses(Revision(s.Lock("1.21.9"), test.properties), test.reason, test.mention)
			s.same(int64(0), s.Requests.Load())
		})
	}
}

func TestBadDownloadsChangeNothing(t *testing.T) {
	content := PluginJar("A", "2")
	for name, test := range map[string]struct {
		handler http.HandlerFunc
		reason  agentapi.FailureReason
	}{
		"corrupt": {func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("X" + content[1:])) }, agentapi.LinkMoved},
		"gone":    {http.NotFound, agentapi.LinkMoved},
		"down":    {func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }, agentapi.DownloadFailed},
		"cut off": {func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write([]byte(content[:20]))
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		}, agentapi.DownloadFailed},
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t, nil)
			s.install(Revision(s.Lock("1.21.4", "A@1"), nil))
			next := s.Lock("1.21.4", "A@2")
			s.Handle(next.Plugins[0].File, test.handler)
			before := s.files()
			s.refuses(Revision(next, nil), test.reason, "plugin A 2")
			s.same(before, s.files())
		})
	}
}

func TestCredentialsReachOnlyTheirOrigin(t *testing.T) {
	s, other := newServer(t, nil), NewRepository(t)
	l := s.Lock("1.21.4", "A@1", "B@1", "C@1")
	var wrong atomic.Int64
	expect := func(authorization string, next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != authorization {
				wrong.Add(1)
			}
			next(w, r)
		}
	}
	serve := func(name string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(PluginJar(name, "1"))) }
	}
	// A is redirected elsewhere, B's lock entry points elsewhere, and C has no credential.
	moved := other.Host(PluginJar("A", "1"))
	s.Handle(l.Plugins[0].File, expect("Bearer a", http.RedirectHandler(moved.URL, http.StatusFound).ServeHTTP))
	other.Handle(moved, expect("", serve("A")))
	l.Plugins[1].File = other.Host(PluginJar("B", "1"))
	other.Handle(l.Plugins[1].File, expect("", serve("B")))
	s.Handle(l.Plugins[2].File, expect("", serve("C")))

	access := s.Access()
	access.Credentials = map[string]agentapi.Credential{"a": {Origin: s.URL, Authorization: "Bearer a"}, "b": {Origin: s.URL, Authorization: "Bearer b"}}
	Must(t, install.Run(t.Context(), Faults{}.Volume(t, s.dir), Revision(l, nil), access, agentapi.Expected{}))
	s.same(int64(0), wrong.Load())
}
