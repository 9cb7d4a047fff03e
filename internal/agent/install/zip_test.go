package install_test

import (
	"net/http"
	"path"
	"strings"
	"testing"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/jarstore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// zipped returns a lock whose plugin Alpha comes in a zip, and that zip.
func (s server) zipped(version string) (*lock.Lock, string) {
	l, archive := s.Lock("1.21.4", "Alpha@"+version), Zip("dist/Alpha.jar", PluginJar("Alpha", version))
	alpha := &l.Plugins[0]
	alpha.File, alpha.Entry = s.Host(archive), release.Entry{Path: "dist/Alpha.jar", Hash: alpha.File.Hash, Size: alpha.File.Size}
	return l, archive
}

func TestAJarInAZipIsInstalledAndRetired(t *testing.T) {
	s := newServer(t, nil)
	first, _ := s.zipped("1")
	s.install(Revision(first, nil))
	s.same(PluginJar("Alpha", "1"), s.files()[jarstore.Plugins(first)[0].Path])

	// An agent that knows nothing of entries stages the zip under its own hash.
	second, archive := s.zipped("2")
	staged := path.Join(volume.StoreDir, strings.Replace(second.Plugins[0].File.Hash, ":", "-", 1))
	Put(t, s.dir, map[string]string{staged: archive})
	s.Handle(second.Plugins[0].File, http.NotFound)
	Must(t, jarstore.Prune(Faults{}.Volume(t, s.dir), second))
	s.install(Revision(second, nil))
	Must(t, jarstore.Prune(Faults{}.Volume(t, s.dir), nil))

	files := s.files()
	s.same(PluginJar("Alpha", "2"), files[jarstore.Plugins(second)[0].Path])
	for name := range files {
		if name == staged || name == jarstore.Plugins(first)[0].Path || strings.HasPrefix(name, volume.DisplacedDir) {
			t.Errorf("%s is left", name)
		}
	}
	s.Close()
	s.install(Revision(second, nil))
}

func TestAZipWithAnotherJarIsRefused(t *testing.T) {
	s := newServer(t, nil)
	s.install(Revision(s.Lock("1.21.4", "Alpha@1"), nil))
	next, _ := s.zipped("2")
	next.Plugins[0].Entry.Hash = "sha256:" + strings.Repeat("0", 64)
	s.refuses(Revision(next, nil), agentapi.InstallFailed, "does not hold the locked jar")
}
