package cache

import (
	"context"
	"errors"
	"fmt"
	"strings"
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
	// published is how many releases each project has.
	published atomic.Int32
}

var largeName = strings.Repeat("x", maxStored*2/5)

func (f *fakeSources) answer() error {
	f.calls.Add(1)
	time.Sleep(time.Second)
	if f.down.Load() {
		return errors.New("down")
	}
	return nil
}

func (f *fakeSources) Project(_ context.Context, q source.Query) (release.Project, error) {
	project := release.Project{Name: q.Ref.Project + q.Token}
	if strings.HasPrefix(q.Ref.Project, "large") {
		project.Releases = []release.Release{{Name: largeName}}
	}
	for i := range f.published.Load() {
		project.Releases = append(project.Releases, release.Release{ID: fmt.Sprint(i)})
	}
	return project, f.answer()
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

var hangarMaps = source.Query{Ref: release.Ref{Source: release.Hangar, Project: "Maps"}}

func TestOneFetchServesAllUntilItIsTooOld(t *testing.T) {
	run(t, func(f *fixture) {
		view := f.View()
		for range 100 {
			if _, state := view.Project(Asker{}, hangarMaps); !state.Pending {
				f.Fatal("an answer came before the fetch")
			}
		}
		f.wantCalls(1)
		if f.told.Load() != 1 || view.Holds() {
			f.Fatalf("told %d times, and the view holds: %v", f.told.Load(), view.Holds())
		}
		view = f.View()
		if got, state := view.Project(Asker{FreshAfter: time.Now().Add(time.Hour)}, hangarMaps); state.Pending || got.Name != "Maps" || !view.Holds() {
			f.Fatalf("got %v, %+v", got, state)
		}
		f.View().Project(Asker{FreshAfter: time.Now()}, hangarMaps)
		f.wantCalls(2)
		time.Sleep(MaxAge)
		f.wantCalls(2)
		f.View().Project(Asker{}, hangarMaps)
		f.wantCalls(3)
	})
}

func TestFailureKeepsTheAnswerAndBacksOff(t *testing.T) {
	run(t, func(f *fixture) {
		f.View().Project(Asker{}, hangarMaps)
		f.wantCalls(1)
		f.down.Store(true)
		asker := Asker{Namespace: "games", Plugin: "maps", FreshAfter: time.Now()}
		f.View().Project(asker, hangarMaps)
		f.wantCalls(2)
		var lastWait time.Duration
		for attempt := range int32(4) {
			view := f.View()
			got, state := view.Project(asker, hangarMaps)
			wait := time.Until(view.RetryAt())
			if state.Pending || state.Err == nil || got.Name != "Maps" || wait <= lastWait {
				f.Fatalf("got %v, %+v, and a wait of %v after %v", got, state, wait, lastWait)
			}
			time.Sleep(wait)
			if _, state := f.View().Project(asker, hangarMaps); state.Pending {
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
			f.View().Project(Asker{Namespace: who[0]}, source.Query{Ref: hangarMaps.Ref, Token: who[1]})
		}
		f.wantCalls(4)
		jar := release.Asset{File: release.File{URL: "https://a.example/1", Hash: "sha256:1"}}
		f.View().Inspect(Asker{Namespace: "a"}, source.Query{Token: "one"}, &release.Release{}, jar)
		f.wantCalls(5)
		if _, state := f.View().Inspect(Asker{Namespace: "b"}, hangarMaps, &release.Release{}, jar); state.Known() {
			f.Error("a private jar's facts reached another namespace")
		}
	})
}

func TestJarsAreReadOncePerHashAndLinksOncePerRefresh(t *testing.T) {
	run(t, func(f *fixture) {
		link := release.Asset{File: release.File{URL: "https://a.example/latest"}}
		f.View().Inspect(Asker{}, hangarMaps, &release.Release{}, link)
		f.wantCalls(1)
		mirror := release.Asset{File: release.File{URL: "https://b.example/1", Hash: "sha256:1"}}
		if got, state := f.View().Inspect(Asker{FreshAfter: time.Now()}, hangarMaps, &release.Release{}, mirror); state.Pending || got[0].File.URL != mirror.File.URL || got[0].Jar.Name != "Maps" {
			f.Fatalf("got %+v, %+v", got, state)
		}
		f.View().Inspect(Asker{FreshAfter: time.Now()}, hangarMaps, &release.Release{}, link)
		f.wantCalls(2)
	})
}

func (f *fixture) download(namespace, releaseName, address string) State {
	_, state := f.view.Inspect(Asker{Namespace: namespace}, hangarMaps, &release.Release{Name: releaseName}, release.Asset{File: release.File{URL: address}})
	return state
}

func TestHungDownloadsLeaveRoomForOtherHostsAndNamespaces(t *testing.T) {
	run(t, func(f *fixture) {
		f.View()
		for i := range 100 {
			f.download("slow", "hangs", fmt.Sprint("https://a.example/", i))
		}
		f.wantCalls(int32(downloadLimits.PerTarget))
		f.download("slow", "1.0", "https://b.example/")
		f.wantCalls(int32(downloadLimits.PerTarget) + 1)

		for i := range 400 {
			f.download(fmt.Sprint("slow-", i%4), "hangs", fmt.Sprintf("https://%d.example/", i))
		}
		f.download("neighbour", "1.0", "https://a.example/jar")
		time.Sleep(2 * time.Second)
		if !f.download("neighbour", "1.0", "https://a.example/jar").Known() {
			f.Error("the neighbour's download has had no slot")
		}
	})
}

func TestANamespaceWithAThousandProjectsDelaysNoOther(t *testing.T) {
	run(t, func(f *fixture) {
		view := f.View()
		for i := range 1000 {
			view.Project(Asker{Namespace: "busy"}, project(fmt.Sprint(i)))
		}
		synctest.Wait()
		// The second is one that the busy namespace has asked for first, and last of all its own.
		view.Project(Asker{Namespace: "busy"}, project("shared"))
		for _, name := range []string{"own", "shared"} {
			view.Project(Asker{Namespace: "neighbour"}, project(name))
			time.Sleep(time.Second + time.Millisecond)
			if _, state := view.Project(Asker{Namespace: "neighbour"}, project(name)); !state.Known() {
				f.Errorf("project %s has not come in the second that it takes", name)
			}
		}
	})
}

func project(name string) source.Query {
	return source.Query{Ref: release.Ref{Source: release.Hangar, Project: name}}
}

func TestGlobsShareOneListing(t *testing.T) {
	run(t, func(f *fixture) {
		view, query := f.View(), hangarMaps
		for i := range 60 {
			query.Ref.File = fmt.Sprint(i, "*")
			view.Project(Asker{}, query)
		}
		f.wantCalls(1)
	})
}

func TestOthersHearOnlyOfNews(t *testing.T) {
	run(t, func(f *fixture) {
		f.View().Project(Asker{}, hangarMaps)
		f.wantCalls(1)
		view := f.View()
		first, _ := view.Project(Asker{}, hangarMaps)
		other := f.cache.NewReader(func() {})
		other.View().Project(Asker{FreshAfter: time.Now()}, hangarMaps)
		f.wantCalls(2)
		if again, _ := other.View().Project(Asker{}, hangarMaps); again != first || f.told.Load() != 1 || !view.Holds() {
			f.Fatalf("an answer with no news is a new value (%t), or was told (%d times)", again != first, f.told.Load())
		}
		f.published.Add(1)
		other.View().Project(Asker{FreshAfter: time.Now()}, hangarMaps)
		f.wantCalls(3)
		if f.told.Load() != 2 || view.Holds() {
			f.Error("a new release was not told")
		}
	})
}

func TestListingsPastANamespacesLimitAreRefusedUntilOthersGo(t *testing.T) {
	run(t, func(f *fixture) {
		lookUp := func(reader *Reader, namespace string, names ...string) (last State) {
			for range 2 {
				view := reader.View()
				for _, name := range names {
					_, last = view.Project(Asker{Namespace: namespace}, project(name))
					time.Sleep(2 * time.Second)
				}
			}
			return last
		}
		if state := lookUp(f.Reader, "full", "large-1", "large-2", "large-3"); !errors.Is(state.Err, ErrFull) || state.Known() {
			f.Fatalf("past the limit, got %+v", state)
		}
		if state := lookUp(f.cache.NewReader(func() {}), "neighbour", "large-4"); !state.Known() {
			f.Errorf("the neighbour got %+v", state)
		}
		lookUp(f.Reader, "full", "large-2", "large-3")
		time.Sleep(unusedAge + sweepEvery)
		if state := lookUp(f.Reader, "full", "large-2", "large-3"); state.Err != nil {
			f.Errorf("with room again, got %+v", state)
		}
	})
}

func TestAnAnswerIsKeptForAsLongAsItIsUsed(t *testing.T) {
	run(t, func(f *fixture) {
		other := f.cache.NewReader(func() {})
		f.View().Project(Asker{}, hangarMaps)
		time.Sleep(30 * 24 * time.Hour)
		other.View()
		if _, state := f.View().Project(Asker{}, hangarMaps); !state.Known() {
			f.Error("the entry of a reader at rest is gone")
		}
		f.Close()
		time.Sleep(unusedAge + sweepEvery)
		if _, state := other.View().Project(Asker{}, hangarMaps); state.Known() {
			f.Error("the entry of a closed reader is still there")
		}
	})
}
