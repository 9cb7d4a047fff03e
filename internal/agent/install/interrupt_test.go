package install_test

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func TestInterruptedAtEachOperation(t *testing.T) {
	repository := NewRepository(t)
	data := map[string]string{
		"world/level.dat": LevelDat("1.21.4"), "world/session.lock": "☃", "world/region/r.0.0.mca": "years of work",
		"plugins/Gone/data.db": "balances", "plugins/own.jar": PluginJar("Own", "1"),
	}
	first := Revision(repository.Lock("1.21.4", "Gone@1", "Kept@1"), map[string]string{"motd": "first"})
	settings := File{Path: "bukkit.yml", Mode: agentapi.Merge, Content: "a: 1\n"}
	second := Revision(repository.Lock("1.21.5", "Kept@2", "New@1"), map[string]string{"pvp": "false"}, settings)
	third := Revision(repository.Lock("1.21.4", "Kept@3"), map[string]string{"hardcore": "true"}, settings)

	template := server{T: t, Repository: repository, dir: t.TempDir()}
	Put(t, template.dir, data)
	template.install(first)
	Put(t, template.dir, map[string]string{"plugins/update/kept.jar": PluginJar("Kept", "9")})
	start := template.files()

	for _, test := range []struct {
		name    string
		then    fs.FS
		noLinks bool
	}{
		{"then the same lock", second, false},
		{"then another lock, without links", third, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			prepare := func(t *testing.T) server {
				s := server{T: t, Repository: repository, dir: t.TempDir(), expected: agentapi.Expected{Minecraft: "1.21.4"}}
				Put(t, s.dir, start)
				return s
			}
			reference := prepare(t)
			reference.install(test.then)
			want := reference.visible()
			for name, content := range data {
				reference.same(content, want[name])
			}
			for limit, interrupted := int64(0), true; interrupted; limit++ {
				interrupted = false
				t.Run(fmt.Sprint(limit), func(t *testing.T) {
					s := prepare(t)
					var count atomic.Int64
					// Like a process that was killed, it cannot clean up either.
					err := s.try(Faults{Before: func(op, _ string) error {
						if count.Add(1) > limit {
							return syscall.EIO
						}
						if op == "link" && test.noLinks {
							return syscall.EPERM
						}
						return nil
					}}, second)
					if count.Load() <= limit {
						Must(t, err)
					}
					s.install(test.then)
					got := s.visible()
					// Paper's cache keeps the jars of other Minecraft versions, and never reads them.
					maps.DeleteFunc(got, func(name, _ string) bool { return strings.HasPrefix(name, "cache/") && want[name] == "" })
					s.same(want, got)
					interrupted = count.Load() > limit
				})
			}
		})
	}
}

func TestEverythingIsOnDiskBeforeTheLockIsRecorded(t *testing.T) {
	s := newServer(t, nil)
	var mu sync.Mutex
	unsynced, recorded := make(map[string]bool), false
	Must(t, s.try(Faults{Before: func(op, name string) error {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case op == "write":
			unsynced[name] = true
		case op == "sync":
			delete(unsynced, name)
		case op == "rename" && name == volume.InstalledLock:
			if recorded = true; len(unsynced) > 0 {
				t.Errorf("not synced: %v", slices.Collect(maps.Keys(unsynced)))
			}
		case op == "rename":
			dir := "."
			if i := strings.LastIndex(name, "/"); i >= 0 {
				dir = name[:i]
			}
			unsynced[dir] = true
		}
		return nil
	}}, Revision(s.Lock("1.21.4", "A@1"), nil, File{Path: "a/b/c.txt", Mode: agentapi.Replace, Content: "x"})))
	s.same(true, recorded)
}
