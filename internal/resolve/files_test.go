package resolve_test

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

const mapsOnModrinth = "type: modrinth, project: Maps"

func pluginJar(name, version string, depend ...string) []byte {
	return repositories.PluginJar(repositories.Descriptor{Name: name, Version: version, Depend: depend})
}

func bundle(version string) []byte {
	return repositories.Zip(map[string][]byte{"plugins/Maps.jar": pluginJar("Maps", version), "plugins/MapsPins.jar": pluginJar("MapsPins", version)})
}

func TestAZipIsLockedWithItsEntry(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Project: "Maps", Name: "1.0", Files: []repositories.File{{Name: "Maps.zip", Data: bundle("1.0"), Primary: true}}})
	request := f.request(1, f.plugin("maps", mapsOnModrinth), f.plugin("pins", mapsOnModrinth+", file: 'MapsPins*'"))
	result := f.await(request)
	first := result.Servers["s0"]
	f.want(first, "26.2 Maps=1.0 MapsPins=1.0")
	maps := first.Lock.Plugin("Maps")
	if maps.Entry.Path != "plugins/Maps.jar" || maps.JarHash() != fmt.Sprintf("sha256:%x", sha256.Sum256(pluginJar("Maps", "1.0"))) ||
		maps.File.Size != int64(len(bundle("1.0"))) {
		t.Errorf("the lock has %+v", maps)
	}

	request = f.apply(request, result)
	f.restart()
	f.SetFault(repositories.Target{File: "*"}, repositories.Down)
	if again := f.await(request).Servers["s0"]; string(again.Lock.Encode()) != string(first.Lock.Encode()) || len(again.Notes) != len(first.Notes) {
		t.Errorf("from the cache in status the plan is %+v", again)
	}
}

func TestAChecksumIsThatOfTheZip(t *testing.T) {
	f := newFixture(t)
	address := f.url + f.Host("maps.zip", bundle("1.0"), "")
	for want, hashed := range map[string][]byte{"26.2 Maps=1.0": bundle("1.0"), "waits": pluginJar("Maps", "1.0")} {
		f.restart()
		source := fmt.Sprintf("type: url, url: %q, checksum: 'sha256:%x'", address, sha256.Sum256(hashed))
		f.want(f.await(f.request(1, f.plugin("maps", source))).Servers["s0"], want)
	}
}

func TestAURLThatChangesUnderOneVersionIsAnUpdate(t *testing.T) {
	f := newFixture(t)
	request := f.request(1, f.plugin("maps", fmt.Sprintf("type: url, url: %q", f.url+f.Host("maps.jar", pluginJar("Maps", "1.0"), ""))))
	request = f.apply(request, f.await(request))
	f.Host("maps.jar", pluginJar("Maps", "1.0", "Maps"), "")
	if f.refresh(request).Servers["s0"].Lock.Fingerprint() == request.Servers[0].Current.Fingerprint() {
		t.Error("the lock has the old file")
	}
}

func TestWhatAnOlderOperatorStoredIsNoUpdate(t *testing.T) {
	f := newFixture(t)
	files := []repositories.File{{Name: "Maps-1.0.jar", Data: pluginJar("Maps", "1.0")}, {Name: "MapsPins-1.0.jar", Data: pluginJar("MapsPins", "1.0")}}
	f.publish(repositories.Release{Project: "Maps", Name: "1.0", Minecraft: []string{"26.2"}, Files: files})
	request := f.request(1, f.plugin("maps", mapsOnModrinth))
	request = f.apply(request, f.await(request))

	// It kept one file to a release, without its name, and looked at the main class only.
	status := &request.Plugins[0].Object.Status
	status.AvailableVersions = slices.DeleteFunc(status.AvailableVersions, func(v v1alpha1.AvailableVersion) bool { return v.Jar == nil })
	cached := &status.AvailableVersions[0]
	cached.FileName, cached.Loader, cached.Jar.MaxJava = "", "", 0
	old, err := lock.Decode(regexp.MustCompile(`,"maxJava":\d+`).ReplaceAll(request.Servers[0].Current.Encode(), nil))
	f.check(err)
	request.Servers[0].Current = old

	for _, fault := range []repositories.Fault{"", repositories.Down} {
		f.restart()
		f.SetFault(repositories.Target{Service: release.Modrinth}, fault)
		if plan := f.await(request).Servers["s0"]; plan.Lock.Fingerprint() != old.Fingerprint() {
			t.Errorf("with fault %q the plan is %+v", fault, plan.Lock)
		}
	}
}

func TestAGatewaysErrorIsNoVerdict(t *testing.T) {
	for _, fault := range []repositories.Fault{repositories.Down, repositories.HTML, repositories.Empty} {
		f := newFixture(t)
		f.publish(repositories.Release{Source: release.GitHub, Project: "team/Maps", Name: "1.0", NoDigest: true})
		request := f.request(1, f.plugin("maps", "type: github, project: team/Maps"))
		f.SetFault(repositories.Target{File: "*"}, fault)
		result := f.await(request)
		f.wantNote(result.Servers["s0"], "Unavailable", "maps")
		if cache := f.encode(result.Plugins["maps"].Cache); strings.Contains(cache, "notInstallable") || result.ReplanAt.IsZero() {
			t.Errorf("%s: the cache is %s, and the next try at %s", fault, cache, result.ReplanAt)
		}
		f.SetFault(repositories.Target{File: "*"}, "")
		f.want(f.refresh(request).Servers["s0"], "26.2 Maps=1.0")
	}
}

func TestAWebPageIsAnsweredWithAProjectThatHasTheJar(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Source: release.Hangar, Project: "Maps", Name: "1.0", ExternalURL: f.Host("page", []byte(repositories.WebPage), "")})
	f.publish(repositories.Release{Project: "maps-plus", Name: "1.0"})
	if notes := f.await(f.request(1, f.plugin("maps", "type: hangar, project: Maps"))).Servers["s0"].Notes; !strings.Contains(fmt.Sprint(notes), `"maps-plus"`) {
		t.Errorf("the notes are %+v", notes)
	}
}

func TestAJarPlacedByHandChangesThePlan(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Project: "Maps", Name: "1.0", Descriptor: repositories.Descriptor{Depend: []string{"Paid"}}})
	request := f.request(1, f.plugin("maps", mapsOnModrinth))
	f.want(f.await(request).Servers["s0"], "waits")

	found := request.Servers[0].Object.DeepCopy()
	found.Status.UnmanagedPlugins = []string{"Paid"}
	request.Servers = []resolve.Server{{Object: found}}
	f.want(f.await(request).Servers["s0"], "26.2 Maps=1.0")

	f.restart()
	f.want(f.await(f.request(1, f.plugin("maps", mapsOnModrinth, "ignoreDependencies: [Paid]"))).Servers["s0"], "26.2 Maps=1.0")
}

var printedSetting = regexp.MustCompile(`(source|compatibilityOverride): \{[^}]*\}`)

// printedRemedy returns the settings that the hold in a plan gives to paste.
func printedRemedy(plan *resolve.ServerPlan) []string {
	return printedSetting.FindAllString(plan.Notes[slices.IndexFunc(plan.Notes, func(n v1alpha1.Note) bool { return n.Reason == "HoldsUpgrade" })].Message, -1)
}

func TestThePrintedRemedyLiftsTheHoldAndCostsNoVersion(t *testing.T) {
	versions := []version.Minecraft{version.Release(1, 20, 1), version.Release(1, 21, 4), version.Release(1, 21, 11), version.Release(26, 3, 0)}
	for _, before := range []string{
		"channel: stable",
		"versionPolicy: pinned, pinnedVersion: '1.0'",
		"compatibilityOverride: {enabled: false, minecraftVersions: ['1.20.1']}",
		"compatibilityOverride: {enabled: true, minecraftVersions: ['>=1.20, <1.21.5']}",
		"compatibilityOverride: {enabled: true, mode: extend, minecraftVersions: ['1.20.1']}",
	} {
		f := newFixture(t)
		f.publish(repositories.Release{Project: "Maps", Name: "1.0", Minecraft: []string{"1.21.4"}})
		request := f.request(1, f.plugin("maps", mapsOnModrinth, before))
		held := f.await(request)
		f.want(held.Servers["s0"], "1.21.4 Maps=1.0")

		request = f.apply(request, held)
		fitsBefore := resolve.Fits(request.Plugins[0].Object, versions)
		request.Plugins[0] = edited(request.Plugins[0], func(spec *v1alpha1.PluginSpec) {
			spec.CompatibilityOverride = v1alpha1.CompatibilityOverride{}
			f.check(yaml.UnmarshalStrict([]byte(printedRemedy(held.Servers["s0"])[0]), spec))
		})
		f.want(f.await(request).Servers["s0"], "26.2 Maps=1.0")
		for i, fit := range resolve.Fits(request.Plugins[0].Object, versions) {
			if was := fitsBefore[i].Support; fit.Support != was && fit.Support != solver.SupportDeclared {
				t.Errorf("%s: %s was %s and is %s", before, versions[i], was, fit.Support)
			}
		}
	}
}

func TestThePrintedRemedyForADependency(t *testing.T) {
	f := newFixture(t)
	f.publish(repositories.Release{Project: "Tiles", Name: "3.0", Minecraft: []string{"1.21.4"}})
	f.publish(repositories.Release{Project: "Maps", Name: "1.0", Minecraft: []string{"1.21.4", "26.2"}, Links: []repositories.Link{{Project: "Tiles"}}})
	request := f.request(1, f.plugin("maps", mapsOnModrinth))
	held := f.await(request)
	f.want(held.Servers["s0"], "1.21.4 Maps=1.0 Tiles=3.0")

	request = f.apply(request, held)
	declared := f.load("Plugin", "tiles", strings.Join(append(printedRemedy(held.Servers["s0"]), "instanceSelector: {}"), ", "))
	request.Plugins = append(request.Plugins, resolve.Plugin{Object: declared.Plugins[0]})
	f.want(f.await(request).Servers["s0"], "26.2 Maps=1.0 Tiles=3.0")
}
