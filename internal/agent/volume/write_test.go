package volume_test

import (
	"maps"
	"strings"
	"syscall"
	"testing"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
)

// mounted treats plugins/ as a mount of its own, which nothing can be renamed into or out of.
type mounted struct{ volume.FileSystem }

func (m mounted) Rename(from, to string) error {
	if strings.HasPrefix(from, "plugins/") != strings.HasPrefix(to, "plugins/") {
		return syscall.EXDEV
	}
	return m.FileSystem.Rename(from, to)
}

func TestWritesCrossIntoAnotherMount(t *testing.T) {
	dir := t.TempDir()
	Put(t, dir, map[string]string{"stored": "jar", "plugins/stray.jar": "stray"})
	root, err := volume.Dir(dir)
	Must(t, err)
	defer root.Close()
	v := volume.New(mounted{root})
	Must(t, v.Write("plugins/A/config.yml", []byte("config")))
	Must(t, v.Clone("stored", "plugins/a.jar"))
	Must(t, v.Move("plugins/stray.jar", "aside/stray.jar"))
	Must(t, v.Sync())
	want := map[string]string{"stored": "jar", "plugins/a.jar": "jar", "plugins/A/config.yml": "config", "aside/stray.jar": "stray"}
	if got := FilesIn(t, dir); !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
