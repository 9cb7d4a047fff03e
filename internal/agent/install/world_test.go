package install_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/install"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/jarstore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func (s server) launch(revision fs.FS) agentapi.FailureReason {
	if err := install.PrepareLaunch(s.Context(), Faults{}.Volume(s.T, s.dir), revision); err != nil {
		return jarstore.Failure(err).Reason
	}
	return ""
}

// run installs and starts a revision, and lets the game save.
func (s server) run(revision fs.FS, minecraft string) {
	s.Helper()
	s.install(revision)
	s.same(agentapi.FailureReason(""), s.launch(revision))
	Put(s.T, s.dir, map[string]string{"world/level.dat": LevelDat(minecraft)})
	s.same(true, Faults{}.Volume(s.T, s.dir).RecordWorld())
}

func TestWhatANewServerFinds(t *testing.T) {
	old := LevelDat("1.21.8")
	for name, test := range map[string]struct {
		files    map[string]string
		expected agentapi.Expected
		reason   agentapi.FailureReason
		mention  string
	}{
		"an older world":         {files: map[string]string{"world/level.dat": old}, reason: agentapi.WorldOlder, mention: "1.21.8"},
		"under another name":     {files: map[string]string{"server.properties": "level-name=realm", "realm/level.dat": old}, reason: agentapi.WorldOlder, mention: "realm"},
		"in a container":         {files: map[string]string{"bukkit.yml": "settings:\r\n  world-container: ./worlds/ # caf\xe9\r\n", "worlds/world/level.dat": old}, reason: agentapi.WorldOlder, mention: "worlds/world"},
		"in an absolute one":     {files: map[string]string{"bukkit.yml": "settings: {world-container: /data/w}", "w/world/level.dat": old}, reason: agentapi.WorldOlder, mention: "w/world"},
		"a container outside":    {files: map[string]string{"bukkit.yml": "settings: {world-container: /srv/worlds}"}, reason: agentapi.InstallFailed, mention: "world-container"},
		"older than the known":   {files: map[string]string{"world/level.dat": old}, expected: agentapi.Expected{Minecraft: "1.21.11"}, reason: agentapi.WorldOlder},
		"a server in a folder":   {files: map[string]string{"mc/a/world/level.dat": old}, reason: agentapi.WorldMissing, mention: "mc/a/world"},
		"a bare world":           {files: map[string]string{"level.dat": old}, reason: agentapi.WorldMissing},
		"regions alone":          {files: map[string]string{"world/region/r.0.0.mca": "x"}, reason: agentapi.WorldMissing, mention: "no level.dat"},
		"an emptied volume":      {expected: agentapi.Expected{Minecraft: "26.2"}, reason: agentapi.WorldMissing},
		"the world of an update": {files: map[string]string{"world/level.dat": old}, expected: agentapi.Expected{Minecraft: "1.21.8"}},
		"a plugin's template":    {files: map[string]string{"plugins/Games/arena/level.dat": old}},
		"leave to start anew":    {files: map[string]string{"old/level.dat": old}, expected: agentapi.Expected{Minecraft: "26.2", AllowNew: true}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t, test.files)
			s.expected = test.expected
			revision := Revision(s.Lock("26.2"), nil)
			if test.reason != "" {
				s.refuses(revision, test.reason, test.mention)
				return
			}
			s.install(revision)
			s.same(agentapi.FailureReason(""), s.launch(revision))
		})
	}
}

func TestAnUpgradeIsPermittedOnce(t *testing.T) {
	s := newServer(t, nil)
	before, after := Revision(s.Lock("1.21.8"), nil), Revision(s.Lock("26.2"), nil)
	s.run(before, "1.21.8")
	yesterday := s.files()
	s.expected.Minecraft = "1.21.8"

	// Until the newer game has been started, there is a way back.
	s.install(after)
	s.install(before)
	s.install(after)
	s.same(agentapi.FailureReason(""), s.launch(after))
	s.refuses(before, agentapi.WorldNewer, "26.2")

	// It dies before it has saved, or in the middle of renaming the folder, and gets a new pod.
	s.expected.Minecraft = "26.2"
	s.install(after)
	Must(t, os.Rename(filepath.Join(s.dir, "world"), filepath.Join(s.dir, "moving")))
	s.run(after, "26.2")

	// From now on the same old world is somebody's restore, with or without the agent's own files.
	Put(t, s.dir, map[string]string{"world/level.dat": yesterday["world/level.dat"]})
	s.same(agentapi.WorldOlder, s.launch(after))
	s.refuses(after, agentapi.WorldOlder, "1.21.8")
	Put(t, s.dir, yesterday)
	s.same(agentapi.WorldOlder, s.launch(after))
	s.refuses(after, agentapi.WorldOlder, "1.21.8")
}

func TestAnUpgradeThatAnOlderAgentBeganGoesOn(t *testing.T) {
	s := newServer(t, nil)
	revision := Revision(s.Lock("26.2"), nil)
	s.install(revision)
	Must(t, os.Remove(filepath.Join(s.dir, agentapi.StateDir, "world.json")))
	Put(t, s.dir, map[string]string{"world/level.dat": LevelDat("1.21.8")})
	s.expected.Minecraft = "26.2"
	s.run(revision, "26.2")
}

func TestAWorldThatHasGoneIsNotMadeAnew(t *testing.T) {
	s := newServer(t, nil)
	l := s.Lock("26.2")
	s.run(Revision(l, nil), "26.2")
	s.expected.Minecraft = "26.2"
	moved := File{Path: "bukkit.yml", Mode: agentapi.Merge, Content: "settings: {world-container: worlds}"}
	s.refuses(Revision(l, nil, moved), agentapi.WorldMissing, `no world in "worlds/world", but one in "world"`)

	Must(t, os.RemoveAll(filepath.Join(s.dir, "world")))
	s.same(agentapi.WorldMissing, s.launch(Revision(l, nil)))
	s.refuses(Revision(l, nil), agentapi.WorldMissing, "is gone")
	s.install(Revision(l, map[string]string{"level-name": "second"}))
}

func TestTheLayoutOfMinecraft26(t *testing.T) {
	s := newServer(t, map[string]string{"server.properties": "level-name=realm", "realm/level.dat": LevelDat("1.21.8")})
	s.expected.Minecraft = "1.21.8"
	nether := File{Path: "realm_nether/paper-world.yml", Mode: agentapi.Replace, Content: "a: 1"}
	s.refuses(Revision(s.Lock("26.2"), nil, nether), agentapi.InstallFailed, "realm/dimensions/minecraft/the_nether/paper-world.yml")
	s.refuses(RevisionWith(s.Lock("26.2"), agentapi.Setup{Mounts: []string{"realm"}}), agentapi.InstallFailed, "copy /data/realm onto")
	s.install(RevisionWith(s.Lock("1.21.11"), agentapi.Setup{Mounts: []string{"realm"}}, nether))
}

func TestLaunchPutsTheLockedJarsBack(t *testing.T) {
	s := newServer(t, map[string]string{"bukkit.yml": "settings: {update-folder: next}"})
	l := s.Lock("1.21.4", "A@1", "B@1", "C@1")
	revision := Revision(l, map[string]string{"motd": "ours"})
	s.install(revision)
	jars := jarstore.Plugins(l)
	Must(t, os.Remove(filepath.Join(s.dir, jars[2].Path)))
	Put(t, s.dir, map[string]string{
		"plugins/next/A.jar": PluginJar("A", "2"), jars[1].Path: PluginJar("B", "2"), "plugins/C-2.jar": PluginJar("C", "2"),
		"plugins/next/Own.jar": PluginJar("Own", "2"), "server.properties": "motd=theirs",
	})
	s.Close()
	s.same(agentapi.FailureReason(""), s.launch(revision))

	loadable := map[string]string{}
	for name, content := range s.files() {
		if strings.HasPrefix(name, volume.PluginsDir) || name == volume.Properties {
			loadable[name] = content
		}
	}
	s.same(map[string]string{
		jars[0].Path: PluginJar("A", "1"), jars[1].Path: PluginJar("B", "1"), jars[2].Path: PluginJar("C", "1"),
		"plugins/next/Own.jar": PluginJar("Own", "2"), "server.properties": "motd=theirs",
	}, loadable)
}
