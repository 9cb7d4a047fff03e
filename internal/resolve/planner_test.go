package resolve_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

var (
	upTo1_21  = []string{"1.21.4", "1.21.11"}
	upTo26    = []string{"1.21.4", "26.2"}
	modrinth  = repositories.Target{Service: release.Modrinth}
	downloads = repositories.Target{File: "*"}
)

const guardPlan = "1.21.11 Edit=7.3 Guard=7.0"

// guard publishes a plugin whose dependency holds servers at 1.21.11.
func (f *fixture) guard(more ...string) resolve.Plugin {
	f.publish(repositories.Release{Project: "Edit", Name: "7.3", Minecraft: upTo1_21})
	f.publish(repositories.Release{
		Project: "Guard", Name: "7.0", Minecraft: upTo26,
		Links: []repositories.Link{{Project: "Edit"}}, Descriptor: repositories.Descriptor{Depend: []string{"Edit"}},
	})
	return f.plugin("guard", "type: modrinth, project: Guard", more...)
}

func TestRequestsDoNotGrowWithServersOrNamespaces(t *testing.T) {
	f := newFixture(t)
	guard := f.guard()
	f.want(f.await(f.request(1, guard)).Servers["s0"], guardPlan)
	before := f.Traffic(repositories.Target{})

	fleet := f.request(200, guard)
	fleet.Namespace = "other"
	result := f.await(fleet)
	f.want(result.Servers["s199"], guardPlan)
	if after := f.Traffic(repositories.Target{}); after != before {
		t.Errorf("traffic went from %+v to %+v", before, after)
	}
	if result.Servers["s0"] != result.Servers["s199"] || len(result.Plugins["guard"].Servers) != 200 || !result.ReplanAt.IsZero() {
		t.Errorf("got %+v", result)
	}
	fleet.Servers = fleet.Servers[:100]
	if again := f.await(fleet); again.Servers["s0"] != result.Servers["s0"] || len(again.Servers) != 100 {
		t.Error("removing servers changed the plan of another, or left theirs")
	}
}

func TestRestartWithTheRepositoryDown(t *testing.T) {
	f := newFixture(t)
	request := f.request(1, f.guard())
	first := f.await(request)
	request = f.apply(request, first)
	request.Servers = append(request.Servers, f.request(2).Servers[1])

	f.SetFault(modrinth, repositories.Down)
	f.restart()
	result := f.await(request)
	f.want(result.Servers["s0"], guardPlan)
	f.want(result.Servers["s1"], guardPlan)
	guard := result.Plugins["guard"]
	if guard.Repository != v1alpha1.RepositoryOrphaned || f.encode(guard.Cache) != f.encode(first.Plugins["guard"].Cache) || result.ReplanAt.IsZero() {
		t.Errorf("got %+v, to be planned again at %v", guard, result.ReplanAt)
	}

	f.SetFault(modrinth, "")
	f.clock.SetTime(result.ReplanAt)
	request.Now = f.clock.Now()
	f.planUntil(request, func(r resolve.Result) bool { return r.Plugins["guard"].Repository == v1alpha1.RepositoryAvailable })
}

// planUntil plans again each time that it is told to.
func (f *fixture) planUntil(request resolve.Request, done func(resolve.Result) bool) resolve.Result {
	f.Helper()
	changed := make(chan struct{}, 100)
	for {
		result, err := f.planner.Plan(f.Context(), request, func() { changed <- struct{}{} })
		f.check(err)
		if done(result) {
			return result
		}
		select {
		case <-changed:
		case <-time.After(20 * time.Second):
			f.Fatalf("nothing more arrives after %s", f.encode(result))
		}
	}
}

func TestFactsSurviveARestartAndStatusStaysTheSame(t *testing.T) {
	f := newFixture(t)
	request := f.request(1, f.guard())
	first := f.await(request)
	before := f.Traffic(downloads)

	f.clock.Step(day)
	f.restart()
	second := f.await(f.apply(request, first))
	if after := f.Traffic(downloads); after != before || before.Requests != 2 {
		t.Errorf("downloads went from %+v to %+v", before, after)
	}
	was, is := first.Plugins["guard"].Cache, second.Plugins["guard"].Cache
	if f.encode(was) != f.encode(is) || f.encode(first.Servers["s0"].Lock) != f.encode(second.Servers["s0"].Lock) {
		t.Errorf("got  %s\nwant %s", f.encode(is), f.encode(was))
	}
	if asked := f.refresh(f.apply(request, first)).Plugins["guard"].Cache; !asked.LastFetched.Time.Equal(f.clock.Now()) {
		t.Errorf("lastFetched is %v after a check at %v", asked.LastFetched, f.clock.Now())
	}
}

func TestEditedStatusMakesNoBadLockAndStaysInItsNamespace(t *testing.T) {
	f := newFixture(t)
	fresh := f.request(1, f.guard())
	tampered := f.request(1, f.apply(fresh, f.await(fresh)).Plugins...)
	tampered.Plugins[0].Object.Status.AvailableVersions[0].Jar.Name = "../Guard"
	f.restart()
	f.want(f.await(tampered).Servers["s0"], "waits")
	fresh.Namespace = "other"
	f.want(f.await(fresh).Servers["s0"], guardPlan)
}

func TestCacheIsNotUsedForAnotherSource(t *testing.T) {
	f := newFixture(t)
	request := f.request(1, f.guard())
	guard := f.apply(request, f.await(request)).Plugins[0]
	result := f.await(f.request(1, edited(guard, func(spec *v1alpha1.PluginSpec) { spec.Source.Project = "Other" })))
	f.want(result.Servers["s0"], "waits")
	if got := result.Plugins["guard"]; got.Repository != v1alpha1.RepositoryUnavailable || got.Reason != "NotFound" || f.encode(got.Cache) != "{}" {
		t.Errorf("got %+v", got)
	}
}

func TestCacheStaysWithinItsLimitAndKeepsWhatRuns(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Project: "Maps", Name: "1.0", Minecraft: upTo26})
	for i := range 400 {
		f.publish(repositories.Release{Project: "Maps", Name: fmt.Sprint("2.", i), Minecraft: []string{fmt.Sprint("27.", i+1)}})
	}
	cache := f.await(f.request(1, f.plugin("maps", "type: modrinth, project: Maps"))).Plugins["maps"].Cache
	versions := cache.AvailableVersions
	if size := len(f.encode(cache)); size > resolve.MaxCacheSize || size < resolve.MaxCacheSize*9/10 || versions[0].Version != "2.399" || versions[len(versions)-1].Version != "1.0" {
		t.Errorf("%d bytes, from %s to %s", size, versions[0].Version, versions[len(versions)-1].Version)
	}
}

func TestNotFoundUninstallsNothing(t *testing.T) {
	for _, more := range []string{"optional: false", "optional: true"} {
		f := newFixture(t)
		fresh := f.request(1, f.guard(more))
		running := f.apply(fresh, f.await(fresh))
		f.Remove(release.Modrinth, "Guard")
		f.Remove(release.Modrinth, "Edit")
		result := f.refresh(running)
		f.wantJarsOfGuard(result.Servers["s0"])
		if got := result.Plugins["guard"]; got.Repository != v1alpha1.RepositoryOrphaned || got.Reason != "NotFound" {
			t.Errorf("got %+v", got)
		}

		f.restart()
		running.Plugins = fresh.Plugins
		plan := f.await(running).Servers["s0"]
		f.wantJarsOfGuard(plan)
		f.wantNote(plan, "NotFound", "guard")
	}
}

func TestDeadLinkUninstallsNothing(t *testing.T) {
	f := newFixture(t)
	fresh := f.request(1, f.guard())
	running := f.apply(fresh, f.await(fresh))
	running.Plugins = fresh.Plugins
	f.SetFault(downloads, repositories.NotFound)
	f.restart()
	f.want(f.await(running).Servers["s0"], guardPlan)
}

func (f *fixture) wantJarsOfGuard(plan *resolve.ServerPlan) {
	f.Helper()
	if plan.Lock == nil || plan.Lock.Plugin("Guard") == nil || plan.Lock.Plugin("Edit") == nil {
		f.Fatalf("a jar is gone from %s", f.encode(plan))
	}
}

func TestHungRepositoryDelaysOnlyItsOwnServers(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Source: release.Hangar, Project: "Maps", Name: "1.0", Minecraft: upTo26})
	f.publish(repositories.Release{Source: release.Hangar, Project: "Maps", Name: "2.0", Minecraft: upTo26})
	request := f.request(3, f.guard("instanceSelector: {matchLabels: {server: s0}}"),
		f.plugin("maps", "type: hangar, project: Maps", "instanceSelector: {matchExpressions: [{key: server, operator: In, values: [s0, s1]}]}"))
	request.Now = f.clock.Now()
	f.SetFault(modrinth, repositories.Hang)
	result := f.planUntil(request, func(r resolve.Result) bool { return !r.Servers["s2"].Provisional })
	f.want(result.Servers["s2"], "26.2")
	if !result.Servers["s1"].Provisional {
		t.Error("s1 did not wait at all for s0, with which it shares a Plugin")
	}

	f.clock.SetTime(result.ReplanAt)
	request.Now = f.clock.Now()
	result = f.planUntil(request, func(r resolve.Result) bool { return !r.Servers["s1"].Provisional })
	f.want(result.Servers["s1"], "26.2 Maps=2.0")
	if !result.Servers["s0"].Provisional || !result.Plugins["guard"].Provisional || result.Plugins["maps"].Provisional {
		t.Errorf("got %s", f.encode(result))
	}
}

func TestJarThatCannotBeDownloadedIsUnavailable(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Project: "Maps", Name: "1.0", Minecraft: upTo26})
	request := f.request(1, f.plugin("maps", "type: modrinth, project: Maps"))
	f.SetFault(downloads, repositories.Down)
	result := f.await(request)
	f.want(result.Servers["s0"], "waits")
	f.wantNote(result.Servers["s0"], "Unavailable", "maps")

	f.SetFault(downloads, "")
	f.clock.SetTime(result.ReplanAt)
	request.Now = f.clock.Now()
	f.planUntil(request, func(r resolve.Result) bool { return r.Servers["s0"].Lock != nil })
}

func TestLinkWithNoHashIsCheckedAgainOnRefresh(t *testing.T) {
	f := newFixture(t)
	host := func(version string) string {
		return f.Host("maps/latest.jar", repositories.PluginJar(repositories.Descriptor{Name: "Maps", Version: version}), "")
	}
	f.publish(repositories.Release{Source: release.Hangar, Project: "Maps", Name: "Maps", Minecraft: upTo26, External: true, ExternalURL: host("1")})
	request := f.request(1, f.plugin("maps", "type: hangar, project: Maps"))
	request = f.apply(request, f.await(request))
	host("2")
	if got := f.refresh(request).Servers["s0"].Lock.Plugin("Maps").Jar.Version; got != "2" {
		t.Errorf("the lock has the jar of version %s", got)
	}
}

func TestCredentialsStayWithTheirPlugin(t *testing.T) {
	const token = "Bearer hunter2"
	f := newFixture(t)
	address := f.url + f.Host("house/a.jar", repositories.PluginJar(repositories.Descriptor{Name: "House", Version: "0.4"}), token)
	house := f.plugin("house", fmt.Sprintf("type: url, url: %q", address))
	owner := f.request(1, house)
	owner.Plugins = []resolve.Plugin{{Object: house.Object, Token: token + "\n"}}
	result := f.await(owner)
	f.want(result.Servers["s0"], "26.2 House=0.4")
	plan := result.Plugins["house"]
	if stored := f.encode(result.Servers["s0"]) + f.encode(plan.Cache); strings.Contains(stored, "hunter2") || plan.Credential.Authorization != token {
		t.Errorf("got %s and %+v", stored, plan.Credential)
	}

	stranger := f.request(1, house)
	stranger.Namespace = "other"
	result = f.await(stranger)
	f.want(result.Servers["s0"], "waits")
	if plan := result.Plugins["house"]; plan.Credential != nil || len(plan.Cache.AvailableVersions) > 0 {
		t.Errorf("another namespace got %+v", plan)
	}
}

func TestUnusablePluginKeepsItsJarsAndStopsNewServers(t *testing.T) {
	f := newFixture(t)
	request := f.request(1, f.guard())
	request = f.apply(request, f.await(request))
	request.Servers = append(request.Servers, f.request(2).Servers[1])
	guard := request.Plugins[0]
	for _, c := range []struct {
		plugin    resolve.Plugin
		newServer string
	}{
		{resolve.Plugin{Object: guard.Object, TokenError: errors.New("no such Secret")}, "waits"},
		{edited(guard, func(spec *v1alpha1.PluginSpec) { spec.VersionConstraint = "newish" }), "waits"},
		{edited(guard, func(spec *v1alpha1.PluginSpec) {
			spec.InstanceSelector.MatchExpressions = []metav1.LabelSelectorRequirement{{Key: "a", Operator: "Is"}}
		}), "26.2"},
	} {
		f.restart()
		request.Plugins = []resolve.Plugin{c.plugin}
		result := f.await(request)
		f.want(result.Servers["s0"], guardPlan)
		f.want(result.Servers["s1"], c.newServer)
		if got := result.Plugins["guard"]; got.Invalid == nil || f.encode(got.Cache) != f.encode(guard.Object.Status.ReleaseCache) {
			t.Errorf("got %+v", got)
		}
	}
}

func TestInvalidServerHarmsNoOther(t *testing.T) {
	f := newFixture(t)
	request := f.request(3, f.guard())
	request.Servers[0].Object.Spec.UpdateSchedule.TimeZone = "Mars/Base"
	request.Servers[1].World = "modded"
	result := f.await(request)
	f.want(result.Servers["s0"], "waits")
	f.want(result.Servers["s1"], "waits")
	f.want(result.Servers["s2"], guardPlan)
	if result.Servers["s0"].Invalid == nil || len(result.Servers["s1"].Notes) != 1 {
		t.Errorf("no reason is given in %s", f.encode(result.Servers))
	}
}

func TestPlanFollowsLabelsAndTime(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Project: "Maps", Name: "1.0", Minecraft: upTo26})
	request := f.request(1, f.plugin("maps", "type: modrinth, project: Maps", "updateDelay: 1d10m", "instanceSelector: {matchLabels: {maps: wanted}}"))
	f.want(f.await(request).Servers["s0"], "26.2")

	labelled := request.Servers[0].Object.DeepCopy()
	labelled.Labels["maps"] = "wanted"
	request.Servers = []resolve.Server{{Object: labelled}}
	result := f.await(request)
	f.want(result.Servers["s0"], "waits")
	f.clock.SetTime(result.ReplanAt)
	f.want(f.await(request).Servers["s0"], "26.2 Maps=1.0")
}

// BenchmarkPlan plans 1,000 servers under 30 Plugins of 60 releases.
func BenchmarkPlan(b *testing.B) {
	f := newFixture(b)
	var plugins []resolve.Plugin
	for i := range 30 {
		name := fmt.Sprint("p", i)
		for version := range 60 {
			f.publish(repositories.Release{Project: name, Name: fmt.Sprint("1.", version), Minecraft: upTo26})
		}
		plugins = append(plugins, f.plugin(name, "type: modrinth, project: "+name))
	}
	request := f.request(1000, plugins...)
	request = f.apply(request, f.await(request))
	request.Now = f.clock.Now()
	f.await(request)
	b.Run("nothing new", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			_, err := f.planner.Plan(b.Context(), request, nil)
			f.check(err)
		}
	})
	b.Run("one server changed", func(b *testing.B) {
		b.ReportAllocs()
		request.Servers = slices.Clone(request.Servers)
		for b.Loop() {
			request.Servers[0].Object.Generation++
			_, err := f.planner.Plan(b.Context(), request, nil)
			f.check(err)
		}
	})
}
