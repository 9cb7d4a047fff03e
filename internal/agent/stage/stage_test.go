package stage_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/install"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/jarstore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/stage"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
)

type sidecar struct {
	*Repository
	*stage.Stager
	t     *testing.T
	data  string
	swaps int
}

func newSidecar(t *testing.T, faults Faults, retry time.Duration) *sidecar {
	s := &sidecar{Repository: NewRepository(t), t: t, data: t.TempDir()}
	s.Stager = &stage.Stager{
		Volume: faults.Volume(t, s.data), Dir: t.TempDir(), Access: s.Repository.Access(),
		Pace: stage.Pace{Poll: time.Millisecond, Recheck: 5 * time.Millisecond, FirstRetry: retry, LastRetry: retry, Keep: time.Hour},
	}
	for _, key := range []string{agentapi.LockKey, agentapi.AccessKey} {
		Must(t, os.Symlink("..data/"+key, filepath.Join(s.Dir, key)))
	}
	return s
}

func (s *sidecar) start() *sidecar {
	var running sync.WaitGroup
	running.Go(func() { s.Run(s.t.Context()) })
	s.t.Cleanup(running.Wait)
	return s
}

// order swaps the folder's content as the kubelet does. Either argument may be nil.
func (s *sidecar) order(l *lock.Lock, access *agentapi.Access) {
	s.swaps++
	generation := fmt.Sprint("..", s.swaps)
	files := map[string]string{"other": ""}
	if l != nil {
		files[agentapi.LockKey] = string(l.Encode())
	}
	if access != nil {
		encoded, _ := json.Marshal(access)
		files[agentapi.AccessKey] = string(encoded)
	}
	Put(s.t, filepath.Join(s.Dir, generation), files)
	Must(s.t, os.Symlink(generation, filepath.Join(s.Dir, "..next")))
	Must(s.t, os.Rename(filepath.Join(s.Dir, "..next"), filepath.Join(s.Dir, "..data")))
}

func (s *sidecar) awaitDone(l *lock.Lock) {
	s.t.Helper()
	Eventually(s.t, "the lock is staged", func() bool { return s.State() == agentapi.Staging{Lock: lock.Name(l.Encode()), Done: true} })
}

func (s *sidecar) awaitFailure(reason agentapi.FailureReason) {
	s.t.Helper()
	Eventually(s.t, "it fails with "+string(reason), func() bool {
		state := s.State()
		return !state.Done && state.Failure != nil && state.Failure.Reason == reason
	})
}

func (s *sidecar) install(l *lock.Lock) {
	s.t.Helper()
	Must(s.t, install.Run(s.t.Context(), s.Volume, Revision(l, nil), s.Repository.Access(), agentapi.Expected{}))
}

func (s *sidecar) stored() []string {
	return slices.Sorted(maps.Values(FilesIn(s.t, filepath.Join(s.data, volume.StoreDir))))
}

func TestStagedLockInstallsWithoutNetworkEvenIfWithdrawn(t *testing.T) {
	s := newSidecar(t, Faults{}, time.Hour).start()
	l := s.Lock("1.21.4", "A@1", "B@1")
	s.order(l, nil)
	s.awaitDone(l)
	for name := range FilesIn(t, s.data) {
		if !strings.HasPrefix(name, volume.StoreDir) {
			t.Errorf("staging wrote %s", name)
		}
	}
	s.order(nil, nil)
	Eventually(t, "the lock is withdrawn", func() bool { return s.State() == agentapi.Staging{} })
	s.Close()
	s.install(l)
}

func TestRetriesAndReplacesVanishedFiles(t *testing.T) {
	s := newSidecar(t, Faults{}, time.Millisecond).start()
	l := s.Lock("1.21.4", "A@1")
	s.Handle(l.Plugins[0].File, http.NotFound)
	s.order(l, nil)
	s.awaitFailure(agentapi.LinkMoved)
	s.Host(PluginJar("A", "1"))
	s.awaitDone(l)

	s.Handle(l.Plugins[0].File, http.NotFound)
	Must(t, os.Remove(filepath.Join(s.data, jarstore.Plugins(l)[0].Stored())))
	if s.State().Done {
		t.Error("still done without a file")
	}
	s.Host(PluginJar("A", "1"))
	s.awaitDone(l)
}

func TestNewAccessEndsTheWait(t *testing.T) {
	s := newSidecar(t, Faults{}, time.Hour).start()
	l := s.Lock("1.21.4")
	s.order(l, &agentapi.Access{})
	s.awaitFailure(agentapi.DownloadFailed)
	s.order(l, new(s.Repository.Access()))
	s.awaitDone(l)
}

func TestNewLockEndsAHungDownload(t *testing.T) {
	s := newSidecar(t, Faults{}, time.Hour).start()
	hung, next, reached := s.Lock("1.21.4", "A@1"), s.Lock("1.21.4", "A@2"), make(chan struct{})
	s.Handle(hung.Plugins[0].File, func(_ http.ResponseWriter, r *http.Request) {
		close(reached)
		<-r.Context().Done()
	})
	s.order(hung, nil)
	<-reached
	s.order(next, nil)
	s.awaitDone(next)
	if files := FilesIn(t, s.data); len(files) != 3 {
		t.Errorf("want Paper, Minecraft and one plugin, got %v", slices.Collect(maps.Keys(files)))
	}
}

func TestLeavesRoomForTheWorld(t *testing.T) {
	const total, reserve = 20 << 20, 1 << 20
	var free atomic.Int64
	free.Store(reserve + 10)
	s := newSidecar(t, Faults{Room: func() volume.Space { return volume.Space{Free: free.Load(), Total: total} }}, time.Hour).start()
	l := s.Lock("1.21.4", "A@1")
	s.order(l, nil)
	s.awaitFailure(agentapi.DiskFull)
	if n := s.Requests.Load(); n != 0 {
		t.Errorf("made %d requests for a lock that cannot fit", n)
	}

	unsized := s.Lock("1.21.4")
	unsized.Paper.Size = 0
	s.order(unsized, nil)
	Eventually(t, "the download is tried", func() bool { return s.Requests.Load() > 0 })
	s.awaitFailure(agentapi.DiskFull)
	if files := FilesIn(t, s.data); len(files) > 0 {
		t.Errorf("left %v", slices.Collect(maps.Keys(files)))
	}

	free.Store(total)
	s.order(l, nil)
	s.awaitDone(l)
}

func TestKeepsInstalledPreviousAndStaged(t *testing.T) {
	s := newSidecar(t, Faults{}, time.Hour)
	for i := range 3 {
		s.install(s.Lock(fmt.Sprint("1.21.", i+1), fmt.Sprint("A@", i+1)))
	}
	Put(t, s.data, map[string]string{volume.StoreDir + "/level.dat": "not ours"})
	next := s.Lock("1.21.3", "A@4")
	s.order(next, nil)
	s.start().awaitDone(next)
	stored := s.stored()
	for content, want := range map[string]bool{
		PluginJar("A", "1"): false, PluginJar("A", "2"): true, PluginJar("A", "3"): true, PluginJar("A", "4"): true,
		"Minecraft 1.21.1": false, "Minecraft 1.21.2": true, "Minecraft 1.21.3": true, "not ours": true,
	} {
		if slices.Contains(stored, content) != want {
			t.Errorf("%q is stored: want %v", content, want)
		}
	}
}
