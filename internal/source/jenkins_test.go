package source_test

import (
	"errors"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
	standin "mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

// job publishes builds, and returns the query for their job.
func (w *world) job(name, token string, builds ...standin.Release) source.Query {
	w.Helper()
	q := query(release.Jenkins, name)
	q.Token = token
	w.publish(q, builds...)
	q.Ref.Project = w.base + standin.JenkinsJob(name)
	return q
}

func TestJenkinsListsFinishedBuildsWithArtifacts(t *testing.T) {
	w := newWorld(t)
	q := w.job("Team/Kit", "",
		standin.Release{Name: "1.9"},
		standin.Release{Name: "2.0"},
		standin.Release{Name: "2.0", Result: "UNSTABLE"},
		standin.Release{Name: "2.0", Result: "FAILURE"},
		standin.Release{Name: "2.0", Result: "ABORTED"},
		standin.Release{Name: "2.1", Building: true},
	)
	if err := w.Prune("Team/Kit", 5); err != nil {
		t.Fatal(err)
	}
	w.lists(q, map[string]release.Channel{"2.0-b2": release.Stable, "2.0-b3": release.Beta})
	if r := w.installs(q, "2.0-b3", "Kit"); r.ID != "3" || r.Build != 3 || !r.PublishedAt.Equal(w.clock.Add(-3*publishInterval)) {
		t.Errorf("got %+v", r.Release)
	}

	if err := w.Prune("Team/Kit", 0); err != nil {
		t.Fatal(err)
	}
	w.refuses(q, "3", "keeps no artifacts")
}

func TestJenkinsNamesABuildAfterItsJar(t *testing.T) {
	for file, name := range map[string]string{
		"Kit-2.0.35-b412.jar":   "2.0.35-b412",
		"Kit-2.1-SNAPSHOT.jar":  "2.1-SNAPSHOT-b412",
		"Kit-2.1+build.412.jar": "2.1+build.412",
		"Kit-2.412.jar":         "2.412-b412",
		"Kit #1?.jar":           "412",
	} {
		w := newWorld(t)
		sources := standin.File{Name: "K-9.9-sources.jar", Data: standin.Zip(nil)}
		w.installs(w.job("Kit", "", standin.Release{Name: "any", Build: 412, Files: []standin.File{sources, pluginFile(file, "Kit")}}), name, "Kit")
	}
}

func TestJenkinsReachesPastAHundredBuilds(t *testing.T) {
	w := newWorld(t)
	q := w.job("Kit", "", standin.Release{Name: "1.0"})
	for range 150 {
		w.job("Kit", "", standin.Release{Name: "1.1", Result: "FAILURE"})
	}
	w.lists(q, map[string]release.Channel{"1.0-b1": release.Stable})
}

func TestJenkinsAddresses(t *testing.T) {
	w := newWorld(t)
	q := w.job("Team/Kit", "", standin.Release{Name: "1.0"})
	if got := w.project(query(release.Jenkins, q.Ref.Project+"/?page=2#top")); got.Ref != q.Ref || got.Name != "Kit" {
		t.Errorf("got %+v", got)
	}
	for _, address := range []string{w.base + "/jenkins", w.base + standin.JenkinsJob("Team"), q.Ref.Project + "s", q.Ref.Project + "/1/artifact/"} {
		_, err := w.client.Project(t.Context(), query(release.Jenkins, address))
		if _, missing := errors.AsType[*source.NotFoundError](err); !missing || !strings.Contains(err.Error(), "ends in /job/NAME") {
			t.Errorf("%s: got %v", address, err)
		}
	}
	unlisted := strings.Replace(q.Ref.Project, "127.0.0.1", "localhost", 1)
	if _, err := w.client.Project(t.Context(), query(release.Jenkins, unlisted)); !errors.Is(err, fetch.ErrRefused) {
		t.Errorf("a host that no setting names: got %v", err)
	}
}

func TestJenkinsCredentials(t *testing.T) {
	w := newWorld(t)
	q := w.job("Kit", "ci:hunter2\n", standin.Release{Name: "1.0"})
	w.installs(q, "1.0-b1", "Kit")
	q.Token = "Basic Y2k6aHVudGVyMg=="
	w.installs(q, "1.0-b1", "Kit")
	for _, q.Token = range []string{"", "ci:wrong"} {
		if _, err := w.client.Project(t.Context(), q); !errors.Is(err, fetch.ErrDenied) {
			t.Errorf("%q: got %v", q.Token, err)
		}
	}
}
