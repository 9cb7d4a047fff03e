package source_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/settings"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
	"mc.k8s.lex.la/minecraft-operator/internal/source/jenkins"
	standin "mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

// answering returns a client whose repositories all reply as told, and a Jenkins job that does too.
func answering(t testing.TB, reply func(*http.Request) string) (*source.Client, source.Query) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Link", `<more>; rel="next"`)
		_, _ = io.WriteString(w, reply(r))
	}))
	t.Cleanup(server.Close)
	configured, err := settings.Parse(standin.Environ(server.URL))
	if err != nil {
		t.Fatal(err)
	}
	client := source.New(configured)
	t.Cleanup(client.Close)
	return client, query(release.Jenkins, server.URL+"/job/Kit")
}

func listOf(item string, count int) string {
	return "[" + strings.TrimSuffix(strings.Repeat(item+",", count), ",") + "]"
}

// buildsOf is a job's reply, in which each build has the same artifacts.
func buildsOf(count int, artifacts string) string {
	builds := make([]string, count)
	for i := range builds {
		builds[i] = fmt.Sprintf(`{"number":%d,"result":"SUCCESS","artifacts":%s}`, i+1, artifacts)
	}
	return `{"builds":[` + strings.Join(builds, ",") + "]}"
}

func TestAReplyOverALimitIsRefused(t *testing.T) {
	spool := t.TempDir()
	t.Setenv("TMPDIR", spool)
	for limit, reply := range map[string]string{
		"limit is 8 MiB":          `{"builds":` + listOf("{}", 5_000_000) + "}",
		"20000 items in one list": `{"builds":` + listOf("{}", 2_000_000) + "}",
		"50000 records":           buildsOf(100, listOf("null", 1000)),
		"500000 list items":       buildsOf(100, listOf(`""`, 10_000)),
	} {
		client, job := answering(t, func(*http.Request) string { return reply })
		if _, err := client.Project(t.Context(), job); !errors.Is(err, fetch.ErrTooLarge) || !strings.Contains(err.Error(), limit) {
			t.Errorf("got %v, want %q", err, limit)
		}
	}
	if left, _ := os.ReadDir(spool); len(left) > 0 {
		t.Errorf("left behind %v", left)
	}
}

func TestAJenkinsBuildOverALimitIsNotInstallable(t *testing.T) {
	for limit, artifacts := range map[string]string{
		"the limit is 1000":  listOf("{}", 1001),
		"limit of 512 bytes": `[{"relativePath":"` + strings.Repeat("/", 1<<20) + `"}]`,
	} {
		client, job := answering(t, func(*http.Request) string { return buildsOf(1, artifacts) })
		project, err := client.Project(t.Context(), job)
		if err != nil || len(project.Releases) != 1 || !strings.Contains(project.Releases[0].NotInstallable, limit) {
			t.Errorf("got %.200v, %v; want %q", project, err, limit)
		}
	}
}

func TestALongJenkinsHistoryKeepsItsNewestBuilds(t *testing.T) {
	client, job := answering(t, func(*http.Request) string {
		return buildsOf(90, listOf(`{"fileName":"a.jar","relativePath":"a.jar"}`, 500))
	})
	project, err := client.Project(t.Context(), job)
	if err != nil || project.Releases[0].Build != 90 || len(project.Releases) < 20 || project.Size() > 5<<20 {
		t.Errorf("got %d releases in %d bytes, %v", len(project.Releases), project.Size(), err)
	}
}

func TestEndlessPagesStopAtTheListingsLimit(t *testing.T) {
	assets := listOf(`{"state":"uploaded"}`, 19_000)
	client, _ := answering(t, func(r *http.Request) string {
		return fmt.Sprintf(`[{"id":%s,"published_at":"2026-01-01T00:00:00Z","assets":%s}]`, r.FormValue("page"), assets)
	})
	if _, err := client.Project(t.Context(), query(release.GitHub, "a/b")); !errors.Is(err, fetch.ErrTooLarge) || !strings.Contains(err.Error(), "24 MiB") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkAtTheLimits lists sixteen jobs at once, each with the costliest reply that the limits let through.
func BenchmarkAtTheLimits(b *testing.B) {
	for name, build := range map[string]func() string{
		"records": func() string { return buildsOf(49, listOf(`{"relativePath":"`+strings.Repeat("\xff", 145)+`"}`, 1000)) },
		"items":   func() string { return buildsOf(25, listOf(`""`, 19_990)) },
		"small":   func() string { return buildsOf(40, listOf(`{}`, 1000)) },
	} {
		b.Run(name, func(b *testing.B) {
			reply := build()
			client, job := answering(b, func(*http.Request) string { return reply })
			b.ReportAllocs()
			for b.Loop() {
				var all sync.WaitGroup
				for range 16 {
					all.Go(func() {
						if _, err := client.Project(b.Context(), job); errors.Is(err, fetch.ErrTooLarge) {
							b.Error(err)
						}
					})
				}
				all.Wait()
			}
		})
	}
}

// Whatever a job's host says, its files stay on that job, and its listing is bounded and in order.
func FuzzJenkinsReply(f *testing.F) {
	f.Add(buildsOf(2, `[{"fileName":"Kit-1.0.jar","relativePath":"target/Kit-1.0.jar"},{"relativePath":"../../x?y#z"}]`))
	f.Add(buildsOf(1, "[]"))
	var reply atomic.Pointer[string]
	_, job := answering(f, func(*http.Request) string { return *reply.Load() })
	configured, _ := settings.Parse(standin.Environ(fetch.Origin(job.Ref.Project)))
	web := fetch.New(configured.Access())
	f.Cleanup(web.Close)
	f.Fuzz(func(t *testing.T, text string) {
		reply.Store(&text)
		// A client of its own has a fresh rate limit.
		project, err := jenkins.New(web).Project(t.Context(), job.Ref, "")
		if errors.Is(err, fetch.ErrRefused) {
			t.Fatal(err)
		}
		for i, r := range project.Releases {
			if r.Name == "" || i > 0 && len(project.Releases) < 100 && r.Build >= project.Releases[i-1].Build {
				t.Errorf("release %d is %+v", i, r)
			}
			for _, asset := range r.Assets {
				rest, inside := strings.CutPrefix(asset.File.URL, job.Ref.Project+"/"+r.ID+"/artifact/")
				if !inside || strings.ContainsAny(rest, "?#") || slices.Contains(strings.Split(rest, "/"), "..") {
					t.Errorf("a file is at %s", asset.File.URL)
				}
			}
		}
	})
}
