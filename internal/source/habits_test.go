package source_test

import (
	"crypto/sha512"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
	standin "mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

func TestHangarChannelsPlatformsAndLinks(t *testing.T) {
	w, q, library := newWorld(t), query(release.Hangar, "Kit"), query(release.Hangar, "2048")
	w.publish(library, standin.Release{Name: "1"})
	w.publish(q, standin.Release{Name: "proxy", Loaders: []string{"velocity"}})
	if releases := w.project(q).Releases; len(releases) != 0 {
		t.Errorf("a Velocity plugin has %+v", releases)
	}
	for name, want := range map[string]release.Channel{
		"Release": release.Stable, "Stable": release.Stable, "Pre-Release": release.Beta, "RC": release.Beta, "Snapshot": release.Alpha,
	} {
		if w.publish(q, standin.Release{Name: name, Channel: name}); w.release(q, name).Channel != want {
			t.Errorf("channel %s is not %d", name, want)
		}
	}
	// The version's name is the id of another, which Hangar's single-version routes would serve instead.
	numeric := w.release(library, "1").ID
	w.publish(q, standin.Release{Name: numeric, Links: []standin.Link{{Project: "2048"}, {Project: "Vault"}, {Project: "2048", Kind: "optional"}}})
	want := []release.Link{{Name: "2048", Project: w.project(library).Ref}, {Name: "Vault"}}
	if got := w.installs(q, numeric, "Kit"); !slices.Equal(got.Links, want) || !slices.Equal(got.OptionalLinks, want[:1]) {
		t.Errorf("links %+v", got)
	}
}

func TestHangarExternalLinks(t *testing.T) {
	w, q := newWorld(t), query(release.Hangar, "Kit")
	w.publish(query(release.GitHub, "team/Kit"),
		standin.Release{Name: "v2", Files: []standin.File{pluginFile("KitChat-2.jar", "KitChat"), pluginFile("Kit-2.jar", "Kit")}},
		standin.Release{Name: "v3", Files: []standin.File{pluginFile("Shop.jar", "Shop"), pluginFile("Bank.jar", "Bank")}},
	)
	w.publish(q,
		standin.Release{Name: "jar", External: true},
		standin.Release{Name: "page", ExternalURL: w.Host("page", []byte(standin.WebPage), "")},
		standin.Release{Name: "login", ExternalURL: w.Host("login", nil, "members")},
		standin.Release{Name: "ftp", ExternalURL: strings.Replace(w.base, "http", "ftp", 1)},
		standin.Release{Name: "tag", ExternalURL: "/team/Kit/releases/tag/v2"},
		standin.Release{Name: "latest", ExternalURL: "/team/Kit/releases/latest"},
		standin.Release{Name: "deleted", ExternalURL: "/team/Kit/releases/tag/v9"},
	)
	w.installs(q, "jar", "Kit")
	w.installs(q, "tag", "Kit")
	w.refuses(q, "page", "a web page")
	w.refuses(q, "login", "turns programs away")
	w.refuses(q, "ftp", "refused")
	w.refuses(q, "deleted", "does not exist")
	q.Ref.File = "Bank*"
	w.installs(q, "latest", "Bank")
}

func TestModrinthLoadersFilesAndLinks(t *testing.T) {
	w, q, library := newWorld(t), query(release.Modrinth, "Kit"), query(release.Modrinth, "Lib")
	w.publish(library, standin.Release{Name: "1"})
	w.publish(q, standin.Release{Name: "2", Loaders: []string{"fabric"}})
	if releases := w.project(q).Releases; len(releases) != 0 {
		t.Errorf("a Fabric mod has %+v", releases)
	}
	api := standin.File{Name: "api.jar", Data: standin.Zip(map[string][]byte{"Api.class": nil})}
	w.publish(q, standin.Release{
		Name: "2", Channel: "beta", Loaders: []string{"spigot"}, Minecraft: []string{"1.21"},
		Files: []standin.File{api, pluginFile("Kit-2.jar", "Kit")},
		Links: []standin.Link{
			{Project: "Lib", Release: "1", ReleaseOnly: true}, {Project: "Lib", Kind: "incompatible"},
			{Project: "Lib", Kind: "optional"}, {Project: "Lib", Kind: "embedded"},
		},
	})
	r, lib := w.installs(q, "2", "Kit"), w.project(library)
	links := []release.Link{{Project: lib.Ref, ReleaseID: lib.Releases[0].ID}, {Project: lib.Ref, Incompatible: true}}
	if r.Channel != release.Beta || !slices.Equal(r.Minecraft, []string{"1.21"}) || !slices.Equal(r.Links, links) {
		t.Errorf("got %+v", r)
	}
	if !slices.Equal(r.OptionalLinks, []release.Link{{Project: lib.Ref}}) {
		t.Errorf("optional links %+v", r.OptionalLinks)
	}
	q.Ref.File = "api*"
	w.refuses(q, "2", "no plugin.yml")
	q.Ref.File = "Other*"
	w.refuses(q, "2", `matches source.file "Other*"`)
}

func TestSpigetNeverPassesOffAStaleCopy(t *testing.T) {
	w, q := newWorld(t), query(release.Spigot, "42")
	w.publish(q, standin.Release{Name: "1.5.3", StaysOnCDN: true}, standin.Release{Name: "1.5.30", Minecraft: []string{"1.21", "1.20.6"}})
	r := w.installs(query(release.Spigot, "kit.42"), "1.5.30", "42")
	if r.Jar.Version != "1.5.30" || !slices.Equal(r.Minecraft, []string{"1.21.x", "1.20.6"}) {
		t.Errorf("got %+v, %+v", r, r.Jar)
	}
	for _, fault := range []standin.Fault{standin.RateLimitedBare, standin.HTML} {
		w.SetFault(standin.Target{File: standin.SpigetRelay}, fault)
		w.postpones(q, "1.5.30")
		w.postpones(q, "1.5.3")
	}

	fresh := query(release.Spigot, "43")
	w.publish(fresh, standin.Release{Name: "v3.1 GA", Descriptor: standin.Descriptor{Name: "Fresh", Version: "3.1"}})
	w.installs(fresh, "v3.1 GA", "Fresh")
}

func TestSpigetPremiumAndExternalResources(t *testing.T) {
	w, paid, external, page := newWorld(t), query(release.Spigot, "1"), query(release.Spigot, "2"), query(release.Spigot, "3")
	w.publish(paid, standin.Release{Name: "1", Premium: true})
	w.refuses(paid, "1", "premium")
	if traffic := w.Traffic(standin.Target{File: "*"}); traffic.Requests != 0 {
		t.Errorf("tried to download a premium resource: %+v", traffic)
	}
	w.publish(external, standin.Release{Name: "old", External: true}, standin.Release{Name: "new", External: true})
	w.installs(external, "new", "2")
	w.refuses(external, "old", "hosts it elsewhere")
	w.publish(page, standin.Release{Name: "1", Files: []standin.File{{Name: "3.jar", Data: []byte(standin.WebPage)}}})
	w.refuses(page, "1", "a web page")
}

func TestGitHubDraftsDigestsAndPublicFiles(t *testing.T) {
	w, q := newWorld(t), query(release.GitHub, "team/Kit")
	w.publish(q, standin.Release{Name: "old", NoDigest: true}, standin.Release{Name: "rc", Channel: "beta"}, standin.Release{Name: "next", Draft: true})
	anonymous := w.installs(q, "old", "Kit")
	q.Token = "only-for-the-quota"
	if got := w.installs(q, "old", "Kit"); got.File != anonymous.File {
		t.Errorf("a token moved a public file to %+v", got.File)
	}
	if len(w.project(q).Releases) != 2 || w.release(q, "rc").Channel != release.Beta || w.release(q, "rc").Assets[0].File.Hash == "" {
		t.Errorf("got %+v", w.project(q))
	}
}

func TestURL(t *testing.T) {
	w := newWorld(t)
	first := standin.PluginJar(standin.Descriptor{Name: "House", Version: "0.4"})
	q := query(release.URL, w.base+w.Host("house.jar", first, "Basic abc"))
	anonymous := q
	q.Token = "Basic abc\n"
	r := w.installs(q, "0.4", "House")
	if r.ID != r.File.Hash || !r.PublishedAt.IsZero() {
		t.Errorf("got %+v", r)
	}
	before := w.Traffic(standin.Target{})
	if w.release(q, "0.4"); w.Traffic(standin.Target{}) != (standin.Traffic{Requests: before.Requests + 1, Bytes: before.Bytes}) {
		t.Error("an unchanged file should cost one request and no bytes")
	}

	pinned := q
	pinned.Checksum = fmt.Sprintf("sha512:%X", sha512.Sum512(first))
	w.installs(pinned, "0.4", "House")
	anonymous.Checksum = pinned.Checksum
	if _, err := w.client.Project(t.Context(), anonymous); !errors.Is(err, fetch.ErrDenied) {
		t.Errorf("without the credential: got %v", err)
	}

	w.Host("house.jar", standin.PluginJar(standin.Descriptor{Name: "House", Version: "0.5"}), "Basic abc")
	if w.installs(q, "0.5", "House").ID == r.ID {
		t.Error("a new file kept the old identity")
	}
	pinned.Checksum = "sha256:" + strings.Repeat("0", 64)
	w.refuses(pinned, "house.jar", "checksum mismatch")
}
