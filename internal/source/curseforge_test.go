package source_test

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
	standin "mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

func TestCurseForgeChannelsVersionsAndLinks(t *testing.T) {
	w, q, library := newWorld(t), query(release.CurseForge, "Kit"), query(release.CurseForge, "Lib")
	w.publish(library, standin.Release{Name: "1.0"})
	w.publish(q,
		standin.Release{Name: "2.0", Minecraft: []string{"Bukkit", "1.21.11", "Java 21", "CB 1.7.2-R0.3", "26.1"}, Links: []standin.Link{
			{Project: "Lib"}, {Project: "Lib", Kind: "incompatible"}, {Project: "Lib", Kind: "optional"}, {Project: "Lib", Kind: "embedded"},
		}},
		standin.Release{Name: "2.1-rc1", Channel: "beta"},
		standin.Release{Name: "3.0-dev", Channel: "alpha"},
		standin.Release{Name: "2.1", Draft: true},
	)
	w.lists(q, map[string]release.Channel{"2.0": release.Stable, "2.1-rc1": release.Beta, "3.0-dev": release.Alpha})
	r, lib := w.installs(q, "2.0", "Kit"), w.project(library).Ref
	if !slices.Equal(r.Minecraft, []string{"1.21.11", "26.1"}) || !strings.HasPrefix(r.File.Hash, "sha256:") {
		t.Errorf("got %+v", r)
	}
	if !slices.Equal(r.Links, []release.Link{{Project: lib}, {Project: lib, Incompatible: true}}) || !slices.Equal(r.OptionalLinks, []release.Link{{Project: lib}}) {
		t.Errorf("links %+v, %+v", r.Links, r.OptionalLinks)
	}
	w.SetFault(standin.Target{File: "Kit-2.1-rc1.jar"}, standin.Corrupt)
	w.refuses(q, "2.1-rc1", "checksum mismatch")
}

func TestCurseForgeNeedsItsKeyOnTheAPIAndTheCDN(t *testing.T) {
	w, q := newWorld(t), query(release.CurseForge, "Kit")
	w.publish(q, standin.Release{Name: "1.0"})
	r := w.installs(q, "1.0", "Kit")
	if _, err := fetch.New(w.settings.Access()).Download(t.Context(), r.File, agentapi.Credential{}, io.Discard); !errors.Is(err, fetch.ErrDenied) {
		t.Errorf("a download without the key: got %v", err)
	}
	credential, _ := w.client.Credential(q)
	if origins := strings.Join(credential.CDNOrigins, " "); credential.Origin != w.base || credential.Authorization != "" ||
		origins != "https://edge.forgecdn.net https://mediafilez.forgecdn.net" {
		t.Errorf("the agent is given %+v", credential)
	}
	for key, cause := range map[string]string{"": "needs an API key", "wrong": "does not accept the API key"} {
		q.Token = key
		if _, err := w.client.Project(t.Context(), q); !errors.Is(err, fetch.ErrDenied) || !strings.Contains(err.Error(), cause) {
			t.Errorf("key %q: got %v", key, err)
		}
	}
}

func TestCurseForgeHonoursAnOptOut(t *testing.T) {
	w, q := newWorld(t), query(release.CurseForge, "Kit")
	w.publish(q, standin.Release{Name: "1.0", OptOut: true})
	w.refuses(q, "1.0", "host your copy and use source type url")
	if traffic := w.Traffic(standin.Target{File: "*"}); traffic.Requests != 0 {
		t.Errorf("tried to download it: %+v", traffic)
	}
}

func TestACurseForgeModHasNoReleases(t *testing.T) {
	w, q := newWorld(t), query(release.CurseForge, "Kit")
	w.publish(q, standin.Release{Name: "1.0"})
	id := w.project(q).Ref.Project
	if _, err := strconv.Atoi(id); err != nil {
		t.Fatalf("the project's id is %q", id)
	}
	w.publish(q, standin.Release{Name: "1.1", Loaders: []string{"fabric"}})
	w.lists(query(release.CurseForge, id), nil)
	if _, err := w.client.Project(t.Context(), q); !errors.Is(err, fetch.ErrNotFound) {
		t.Errorf("a mod's slug: got %v", err)
	}
}
