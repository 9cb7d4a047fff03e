package lock_test

import (
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

func TestRelinkTakesMovedDownloadsAndNoNewRelease(t *testing.T) {
	plugin := func(name, url, hash string) lock.Plugin {
		return lock.Plugin{Jar: release.Jar{Name: name}, File: release.File{URL: url, Hash: hash}}
	}
	stale := &lock.Lock{Minecraft: "1.21.4", Plugins: []lock.Plugin{plugin("A", "latest", "1"), plugin("B", "old", "1"), plugin("C", "v1", "1")}}
	fresh := &lock.Lock{Minecraft: "26.2", Plugins: []lock.Plugin{plugin("A", "latest", "2"), plugin("B", "new", "1"), plugin("C", "v2", "2")}}
	got := lock.Relink(stale, fresh)
	if got.Minecraft != "1.21.4" || got.Plugins[0].File.Hash != "2" || got.Plugins[1].File.URL != "new" || got.Plugins[2].File.URL != "v1" {
		t.Errorf("got %+v", got)
	}
	if stale.Plugins[0].File.Hash != "1" || lock.Relink(got, fresh) != nil {
		t.Error("the stale lock was changed, or the relinked one is relinked again")
	}
}
