package cache

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/utils/clock"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
)

// fakeSources takes a second over each answer. The tests run on synctest's clock.
type fakeSources struct {
	Sources
	calls atomic.Int32
	down  atomic.Bool
}

func (f *fakeSources) answer() error {
	f.calls.Add(1)
	time.Sleep(time.Second)
	if f.down.Load() {
		return errors.New("down")
	}
	return nil
}

func (f *fakeSources) Project(_ context.Context, q source.Query) (release.Project, error) {
	return release.Project{Name: q.Ref.Project + q.Token}, f.answer()
}

func (f *fakeSources) Inspect(ctx context.Context, _ source.Query, name string, a release.Asset) ([]release.Asset, error) {
	if name == "hangs" {
		f.calls.Add(1)
		<-ctx.Done()
	}
	a.Jar, a.File.Hash = &release.Jar{Name: "Maps"}, "sha256:1"
	return []release.Asset{a}, f.answer()
}

type fixture struct {
	*testing.T
	fakeSources
	*Reader
	told   atomic.Int32
	blamed sync.Map
}

func run(t *testing.T, test func(*fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{T: t}
		c := New(&f.fakeSources, clock.RealClock{}, func(namespace, plugin, source string) { f.blamed.Store(namespace+"/"+plugin+" "+source, true) })
		f.Reader = c.NewReader(func() { f.told.Add(1) })
		test(f)
		c.Close()
		time.Sleep(time.Minute)
	})
}

func (f *fixture) wantCalls(want int32) {
	f.Helper()
	time.Sleep(2 * time.Second)
	if got := f.calls.Load(); got != want {
		f.Fatalf("%d fetches, want %d", got, want)
	}
}

var maps = source.Query{Ref: release.Ref{Source: release.Hangar, Project: "Maps"}}

func TestOneFetchServesAllUntilItIsTooOld(t *testing.T) {
	run(t, func(f *fixture) {
		view := f.View()
		for range 100 {
			if _, state := view.Project(Asker{}, maps); !state.Pending {
				f.Fatal("an answer came before the fetch")
			}
		}
		f.wantCalls(1)
		if f.told.Load() != 1 || view.Holds() {
			f.Fatalf("told %d times, and the view holds: %v", f.told.Load(), view.Holds())
		}
		view = f.View()
		if got, state := view.Project(Asker{FreshAfter: time.Now().Add(time.Hour)}, maps); state.Pending || got.Name != "Maps" || !view.Holds() {
			f.Fatalf("got %v, %+v", got, state)
		}
		f.View().Project(Asker{FreshAfter: time.Now()}, maps)
		f.wantCalls(2)
		time.Sleep(MaxAge)
		f.wantCalls(2)
		f.View().Project(Asker{}, maps)
		f.wantCalls(3)
	})
}

func TestFailureKeepsTheAnswerAndBacksOff(t *testing.T) {
	run(t, func(f *fixture) {
		f.View().Project(Asker{}, maps)
		f.wantCalls(1)
		f.down.Store(true)
		asker := Asker{Namespace: "games", Plugin: "maps", FreshAfter: time.Now()}
		f.View().Project(asker, maps)
		f.wantCalls(2)
		var lastWait time.Duration
		for attempt := range int32(4) {
			view := f.View()
			got, state := view.Project(asker, maps)
			wait := time.Until(view.RetryAt())
			if state.Pending || state.Err == nil || got.Name != "Maps" || wait <= lastWait {
				f.Fatalf("got %v, %+v, and a wait of %v after %v", got, state, wait, lastWait)
			}
			time.Sleep(wait)
			if _, state := f.View().Project(asker, maps); state.Pending {
				f.Fatal("a retry is pending")
			}
			f.wantCalls(3 + attempt)
			lastWait = wait
		}
		if _, ok := f.blamed.Load("games/maps hangar"); !ok {
			f.Error("the hook was not called")
		}
	})
}

func TestCredentialsAreNotShared(t *testing.T) {
	run(t, func(f *fixture) {
		for _, who := range [][2]string{{"a", ""}, {"b", ""}, {"a", "one"}, {"a", "one"}, {"a", "two"}, {"b", "one"}} {
			f.View().Project(Asker{Namespace: who[0]}, source.Query{Ref: maps.Ref, Token: who[1]})
		}
		f.wantCalls(4)
		jar := release.Asset{File: release.File{URL: "https://a.example/1", Hash: "sha256:1"}}
		f.View().Inspect(Asker{Namespace: "a"}, source.Query{Token: "one"}, &release.Release{}, jar)
		f.wantCalls(5)
		if _, state := f.View().Inspect(Asker{Namespace: "b"}, maps, &release.Release{}, jar); state.Known() {
			f.Error("a private jar's facts reached another namespace")
		}
	})
}

func TestJarsAreReadOncePerHashAndLinksOncePerRefresh(t *testing.T) {
	run(t, func(f *fixture) {
		link := release.Asset{File: release.File{URL: "https://a.example/latest"}}
		f.View().Inspect(Asker{}, maps, &release.Release{}, link)
		f.wantCalls(1)
		mirror := release.Asset{File: release.File{URL: "https://b.example/1", Hash: "sha256:1"}}
		if got, state := f.View().Inspect(Asker{FreshAfter: time.Now()}, maps, &release.Release{}, mirror); state.Pending || got[0].File.URL != mirror.File.URL || got[0].Jar.Name != "Maps" {
			f.Fatalf("got %+v, %+v", got, state)
		}
		f.View().Inspect(Asker{FreshAfter: time.Now()}, maps, &release.Release{}, link)
		f.wantCalls(2)
	})
}

func TestHungHostLeavesRoomForOthers(t *testing.T) {
	run(t, func(f *fixture) {
		for i := range 2 * maxDownloads {
			f.View().Inspect(Asker{}, maps, &release.Release{Name: "hangs"}, release.Asset{File: release.File{URL: fmt.Sprint("https://a.example/", i)}})
		}
		f.wantCalls(maxDownloadsPerHost)
		f.View().Inspect(Asker{}, maps, &release.Release{}, release.Asset{File: release.File{URL: "https://b.example/"}})
		f.wantCalls(maxDownloadsPerHost + 1)
	})
}

func TestUnusedEntriesAreDropped(t *testing.T) {
	run(t, func(f *fixture) {
		f.View().Project(Asker{}, maps)
		time.Sleep(unusedAge + time.Minute)
		if _, state := f.View().Project(Asker{}, maps); state.Known() {
			f.Error("the entry is still there")
		}
	})
}
