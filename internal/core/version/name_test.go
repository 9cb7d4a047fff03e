package version_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

func parse(text, list string) version.Name {
	return version.ParseName(text, version.ParseList(strings.Fields(list)))
}

func TestTheOwnNumberIsToldFromMinecrafts(t *testing.T) {
	for _, c := range []struct {
		text, list, own, minecraft string
		platform                   version.Platform
	}{
		{text: "v7.1.2", own: "7.1.2"},
		{text: "7.1-mc1.20.6", own: "7.1", minecraft: "1.20.6"},
		{text: "paper-1.20.6-7.1", own: "7.1", minecraft: "1.20.6", platform: version.PaperPlatform},
		{text: "26.2-7.1", own: "7.1", minecraft: "26.2"},
		{text: "7.1 for 1.20.x servers", own: "7.1", minecraft: "1.20 to 1.20.x"},
		{text: "7.1 [1.17 - 1.21.8]", own: "7.1", minecraft: "1.17 to 1.21.8"},
		{text: "bukkit-7.1", own: "7.1", platform: version.SpigotPlatform},
		{text: "7.1-velocity", own: "7.1", platform: version.OtherPlatform},
		{text: "7.1-velocity-paper", own: "7.1", platform: version.PaperPlatform},
		{text: "0.99.4.12+26.1.2", own: "0.99.4.12", minecraft: "26.1.2"},
		{text: "44+1.21.8", own: "44", minecraft: "1.21.8"},
		{text: "7.1-beta2", own: "7.1 beta 2"},
		// The plugin's own number looks like a Minecraft version.
		{text: "1.20.4", list: "1.20.4", own: "1.20.4"},
		{text: "1.20.4-b77", own: "1.20.4 b 77"},
		{text: "1.21.3+1.20.4", own: "1.21.3", minecraft: "1.20.4"},
		{text: "1.20.4-v1.21.3", own: "1.21.3", minecraft: "1.20.4"},
		{text: "1.20.4-1.21.3", list: "1.20.4", own: "1.21.3", minecraft: "1.20.4"},
		{text: "1.21.8-1.14.2", own: "1.14.2", minecraft: "1.21.8"},
		{text: "26.1.0-1.21.8", own: "26.1.0", minecraft: "1.21.8"},
	} {
		got := parse(c.text, c.list)
		if got.Own != c.own || got.Minecraft.String() != c.minecraft || got.Platform != c.platform || got.Number != parse(c.own, "").Number {
			t.Errorf("%q: got %+v, for %s", c.text, got, got.Minecraft)
		}
	}
}

func TestNoSpellingOfATargetChangesTheRelease(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	forms := []string{"%s+%s", "v%s-mc%s", "%s (MC %s)", "%[2]s-%[1]s", "spigot-%[2]s-v%[1]s", "%s for %s", "%s_%s-paper"}
	versions := []string{"1.19.4", "1.20", "1.21.11", "26.1.2", "26.3"}
	for range 2000 {
		own := fmt.Sprintf("%d.%d.%d", random.IntN(30), random.IntN(25), random.IntN(12))
		minecraft := versions[random.IntN(len(versions))]
		if strings.HasPrefix(own, minecraft) {
			continue
		}
		text := fmt.Sprintf(forms[random.IntN(len(forms))], own, minecraft)
		if got := parse(text, minecraft); got.Own != own || got.Minecraft.String() != minecraft || !got.Matches(own) {
			t.Fatalf("%q: got %+v", text, got)
		}
	}
}

func TestAPinMeansEveryUploadUnlessItNamesOne(t *testing.T) {
	name := parse("v7.1+1.21.8-paper", "")
	for pin, want := range map[string]bool{"7.1": true, "7.1+1.21.8-paper": true, "7.1+1.21.4-paper": false, "7.1-paper": false, "7.1.0": false, "": false} {
		if name.Matches(pin) != want {
			t.Errorf("Matches(%q) is %t", pin, !want)
		}
	}
}

func TestIsBuildOf(t *testing.T) {
	for _, c := range []struct {
		jar, release string
		want         bool
	}{
		{"4.2", "v4.2 GA", true}, {"4.2-b88", "4.2", true}, {"4.2+build.5", "4.2", true}, {"4.2 (git-9fe01ab)", "4.2", true},
		{"4.2-b88", "4.2-b88", true}, {"final cut", "Final Cut", true},
		{"4.2-b87", "4.2-b88", false}, {"4.2-beta1", "4.2", false}, {"4.2-SNAPSHOT", "4.2", false}, {"4.20", "4.2", false},
		{"4.2.1", "4.2", false}, {"4.2", "4.2 hotfix", false}, {"4.2-rc10", "4.2-rc1", false},
	} {
		if version.IsBuildOf(c.jar, c.release) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestFileNames(t *testing.T) {
	for text, want := range map[string]string{
		"HomesChat-1.21.4": "homeschat", "Homes-1.21.4-1.20.6": "homes 1.20.6", "Homes-Paper-mc1.20.6-all": "homes 1.20.6",
		"HomesBungee": "homes", "BungeeGuard-2": "bungeeguard", "Wallpaper_v3": "wallpaper", "Homes2-1.21.4": "homes2", "original-Homes": "homes",
	} {
		got := version.ParseFileName(text, version.Number{1, 21, 4})
		if strings.TrimSpace(got.Stem+" "+got.Minecraft.String()) != want {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestDistance(t *testing.T) {
	closestFirst := []string{"1.21.8", "1.21.x", "1.17 26.2", "1.21.4", "1.21", "", "1.20.6", "1.19", "1.21.11", "26.2"}
	distance := func(list string) version.Distance {
		return version.ParseList(strings.Fields(list)).DistanceTo(mc(t, "1.21.8"))
	}
	if !slices.IsSortedFunc(closestFirst, func(a, b string) int { return cmp.Or(distance(a).Compare(distance(b)), -1) }) {
		t.Error("the spans are not ordered by their distance")
	}
}

func FuzzNames(f *testing.F) {
	for _, text := range []string{"paper-1.21.x-2.3+java17", "1.2.*", "KitBungee", "v"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		name := parse(text, "")
		if version.ParseFileName(text, name.Number); !name.Matches(text) || !version.IsBuildOf(text, text) {
			t.Errorf("%q does not match itself", text)
		}
	})
}
