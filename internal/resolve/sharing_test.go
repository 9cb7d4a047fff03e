package resolve_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

func TestPluginsWithDifferentGlobsShareAListingAndGetTheirOwnJars(t *testing.T) {
	f := newFixture(t)
	suite := repositories.Release{Project: "Suite", Name: "1.0", Minecraft: []string{"26.2"}}
	var plugins []resolve.Plugin
	for _, name := range []string{"Chat", "Homes", "Spawn"} {
		suite.Files = append(suite.Files, repositories.File{Name: name + "-1.0.jar", Data: repositories.PluginJar(repositories.Descriptor{Name: name, Version: "1.0"})})
		plugins = append(plugins, f.plugin(fmt.Sprint("part-", len(plugins)), "type: modrinth, project: Suite, file: '"+name+"-*'"))
	}
	f.publish(suite)
	f.want(f.await(f.request(1, plugins...)).Servers["s0"], "26.2 Chat=1.0 Homes=1.0 Spawn=1.0")
	if listings := f.Traffic(repositories.Target{Service: release.Modrinth}).Requests - f.Traffic(repositories.Target{Service: release.Modrinth, File: "*"}).Requests; listings != 2 {
		t.Errorf("%d requests to the API, want one for the project and one for its versions", listings)
	}
}

func TestNamespacesShareWhatGoesIntoStatusAndIgnoreEachOthersChecks(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Project: "Maps", Name: "1.0", Minecraft: []string{"26.2"}})
	mine := f.request(1, f.plugin("maps", "type: modrinth, project: Maps"))
	theirs := mine
	theirs.Namespace = "other"
	before, other := f.await(mine).Plugins["maps"], f.await(theirs).Plugins["maps"]
	if &before.Cache.AvailableVersions[0] != &other.Cache.AvailableVersions[0] {
		t.Error("each namespace has a copy of the releases")
	}
	f.refresh(theirs)
	if after := f.await(mine).Plugins["maps"]; after != before {
		t.Errorf("a check elsewhere with no news has changed the plan to %+v", after)
	}
	f.publish(repositories.Release{Project: "Maps", Name: "1.1", Minecraft: []string{"26.2"}})
	f.refresh(theirs)
	if after := f.await(mine).Plugins["maps"]; after.ResolvedVersion != "1.1" || !after.Cache.LastFetched.After(before.Cache.LastFetched.Time) {
		t.Errorf("after news, the plan is %+v", after)
	}
}

func TestACancelledPlanLeavesNothingHalfDone(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Project: "Maps", Name: "1.0", Minecraft: []string{"1.21.11"}})
	request := f.request(1)
	f.want(f.await(request).Servers["s0"], "26.2")

	request.Plugins, request.Now = []resolve.Plugin{f.plugin("maps", "type: modrinth, project: Maps")}, f.clock.Now().Add(time.Second)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := f.planner.Plan(ctx, request, nil); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	f.want(f.await(request).Servers["s0"], "1.21.11 Maps=1.0")
}

func TestAnotherNamespacesChecksCauseNoDownloadHere(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Source: release.Hangar, Project: "Maps", Name: "1.0", Minecraft: []string{"26.2"}, External: true})
	mine, theirs := f.request(1, f.plugin("maps", "type: hangar, project: Maps")), f.request(0, f.plugin("maps", "type: hangar, project: Maps"))
	f.await(mine)
	f.clock.Step(time.Second)
	theirs.Namespace, theirs.Plugins[0].FreshAfter = "other", f.clock.Now()
	f.await(theirs)

	before := f.Traffic(downloads)
	mine.Servers[0].Object.Generation++
	f.want(f.await(mine).Servers["s0"], "26.2 Maps=1.0")
	if after := f.Traffic(downloads); after != before {
		t.Errorf("downloads went from %+v to %+v", before, after)
	}
}
