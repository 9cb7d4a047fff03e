package source_test

import (
	"context"
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release/pick"
	"mc.k8s.lex.la/minecraft-operator/internal/core/settings"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
	standin "mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

// world is a client and the repositories that it talks to.
type world struct {
	*testing.T
	*standin.Repositories
	client   *source.Client
	settings settings.Settings
	base     string
	clock    time.Time
}

func newWorld(t *testing.T, options ...fetch.Option) *world {
	w := &world{T: t, Repositories: standin.New(), clock: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
	server := httptest.NewServer(w.Repositories)
	t.Cleanup(server.Close)
	var err error
	if w.settings, err = settings.Parse(standin.Environ(server.URL)); err != nil {
		t.Fatal(err)
	}
	w.base, w.client = server.URL, source.New(w.settings, append(options, fetch.WithRetryDelay(0))...)
	t.Cleanup(w.client.Close)
	return w
}

func query(from release.Source, project string) source.Query {
	q := source.Query{Ref: release.Ref{Source: from, Project: project}}
	if from == release.CurseForge {
		q.Token = standin.CurseForgeKey + "\n"
	}
	return q
}

const publishInterval = time.Hour

// publish adds releases to a project, one after the other.
func (w *world) publish(q source.Query, releases ...standin.Release) {
	w.Helper()
	for _, r := range releases {
		w.clock = w.clock.Add(publishInterval)
		r.Source, r.Project, r.Time, r.Token = q.Ref.Source, q.Ref.Project, w.clock, strings.TrimSpace(q.Token)
		if err := w.Publish(r); err != nil {
			w.Fatal(err)
		}
	}
}

func (w *world) project(q source.Query) release.Project {
	w.Helper()
	project, err := w.client.Project(w.Context(), q)
	if err != nil {
		w.Fatal(err)
	}
	return project
}

func (w *world) release(q source.Query, name string) release.Release {
	w.Helper()
	releases := w.project(q).Releases
	i := slices.IndexFunc(releases, func(r release.Release) bool { return r.Name == name })
	if i < 0 {
		w.Fatalf("no release %s in %+v", name, releases)
	}
	return releases[i]
}

// lists requires exactly these releases, by name and channel.
func (w *world) lists(q source.Query, want map[string]release.Channel) {
	w.Helper()
	releases, got := w.project(q).Releases, map[string]release.Channel{}
	for _, r := range releases {
		got[r.Name] = r.Channel
	}
	if len(releases) != len(want) || !maps.Equal(got, want) {
		w.Errorf("got %d releases: %v; want %v", len(releases), got, want)
	}
}

// inspected is a release and the file of it that is meant.
type inspected struct {
	release.Release
	release.Asset
}

// inspect reads a release's files until it is known which one is meant.
func (w *world) inspect(q source.Query, name string) (inspected, error) {
	w.Helper()
	r := w.release(q, name)
	for {
		meant := *pick.Default(&r, q.Ref.File)
		if !meant.Unread() {
			return inspected{r, meant}, nil
		}
		found, err := w.client.Inspect(w.Context(), q, r.Name, meant)
		if err != nil {
			return inspected{r, meant}, err
		}
		i := slices.Index(r.Assets, meant)
		r.Assets = slices.Replace(r.Assets, i, i+1, found...)
	}
}

// installs checks that a release is a plugin, and that an agent would get the inspected bytes from its File.
func (w *world) installs(q source.Query, name, plugin string) inspected {
	w.Helper()
	r, err := w.inspect(q, name)
	if err != nil || r.Jar == nil || r.Jar.Name != plugin || r.File.Hash == "" || r.File.Size == 0 {
		w.Fatalf("got %+v, %+v, %v; want plugin %s", r, r.Jar, err, plugin)
	}
	agent := fetch.New(w.settings.Access())
	defer agent.Close()
	credential, _ := w.client.Credential(q)
	if _, err := agent.Download(w.Context(), r.File, credential, io.Discard); err != nil {
		w.Fatal(err)
	}
	return r
}

func (w *world) refuses(q source.Query, name, cause string) {
	w.Helper()
	r, err := w.inspect(q, name)
	if err != nil || r.Jar != nil || !strings.Contains(r.Problem, cause) {
		w.Errorf("got %q, %+v, %v; want %q", r.Problem, r.Jar, err, cause)
	}
}

func (w *world) postpones(q source.Query, name string) {
	w.Helper()
	if r, err := w.inspect(q, name); !errors.Is(err, fetch.ErrUnavailable) {
		w.Errorf("got %+v, %v; want unavailable", r, err)
	}
}

func pluginFile(file, plugin string) standin.File {
	return standin.File{Name: file, Data: standin.PluginJar(standin.Descriptor{Name: plugin, Version: "1"})}
}

var everyRepository = []source.Query{
	query(release.Hangar, "Kit"), query(release.Modrinth, "Kit"), query(release.Spigot, "42"), query(release.GitHub, "Team/Kit"),
	query(release.CurseForge, "Kit"),
}

// everySource publishes one release of Kit on each source that lists releases, and returns their queries.
func (w *world) everySource() []source.Query {
	w.Helper()
	queries := append(slices.Clone(everyRepository), query(release.GeyserMC, "kit"))
	kit := standin.Release{Name: "1.0", Descriptor: standin.Descriptor{Name: "Kit"}}
	for _, q := range queries {
		w.publish(q, kit)
	}
	return append(queries, w.job("Kit", "", kit))
}

func TestEveryRepositoryListsAllPagesUnderAStableName(t *testing.T) {
	for _, q := range everyRepository {
		w := newWorld(t)
		for i := range 525 {
			w.publish(q, standin.Release{Name: fmt.Sprint("1.", i), Descriptor: standin.Descriptor{Name: "Inner"}})
		}
		project := w.project(q)
		if len(project.Releases) != 525 || !w.installs(q, "1.524", "Inner").PublishedAt.Equal(w.clock) {
			t.Errorf("%s: %d releases, or a wrong date", q, len(project.Releases))
		}
		for _, spelling := range []string{strings.ToUpper(q.Ref.Project), project.Ref.Project} {
			if again := w.project(query(q.Ref.Source, spelling)); again.Ref != project.Ref {
				t.Errorf("%s is %v, not %v", spelling, again.Ref, project.Ref)
			}
		}
	}
}

func TestAFailingRepositoryIsNeitherEmptyNorMissing(t *testing.T) {
	for _, fault := range standin.Faults {
		if fault == standin.Corrupt || fault == standin.BadGatewayOnce {
			continue // A changed letter is still JSON, and one 502 is no failure.
		}
		t.Run(string(fault), func(t *testing.T) {
			var options []fetch.Option
			if fault == standin.Hang || fault == standin.Stall || fault == standin.Trickle {
				options = append(options, fetch.WithSilence(50*time.Millisecond))
			}
			w := newWorld(t, options...)
			w.SetFault(standin.Target{}, fault)
			w.PublishPaper(standin.PaperBuild{Minecraft: "26.3", Number: 1})
			want, patience := fetch.ErrUnavailable, time.Minute
			switch fault {
			case standin.NotFound:
				want = fetch.ErrNotFound
			case standin.RateLimitedBare:
				patience = 100 * time.Millisecond
			}
			within := func() context.Context {
				ctx, cancel := context.WithTimeout(t.Context(), patience)
				t.Cleanup(cancel)
				return ctx
			}
			for _, q := range w.everySource() {
				_, err := w.client.Project(within(), q)
				if _, missing := errors.AsType[*source.NotFoundError](err); !errors.Is(err, want) || missing != (fault == standin.NotFound) {
					t.Errorf("%s: got %v", q, err)
				}
			}
			if _, err := w.client.PaperVersions(within()); !errors.Is(err, want) {
				t.Errorf("Paper: got %v", err)
			}
		})
	}
}

func TestAPassing502IsNoVerdict(t *testing.T) {
	w := newWorld(t)
	for _, q := range w.everySource() {
		w.SetFault(standin.Target{}, standin.BadGatewayOnce)
		name := w.project(q).Releases[0].Name

		downloads := standin.Target{File: "*"}
		w.SetFault(downloads, standin.Down)
		w.postpones(q, name)
		w.SetFault(downloads, standin.BadGatewayOnce)
		w.installs(q, name, "Kit")
	}
}

func TestBrokenDownloads(t *testing.T) {
	w, q := newWorld(t), query(release.Modrinth, "kit")
	main := pluginFile("Kit.jar", "Kit")
	main.Primary = true
	w.publish(q, standin.Release{Name: "1", Files: []standin.File{main, pluginFile("KitChat.jar", "KitChat")}})
	file := standin.Target{File: "Kit.jar"}
	for _, fault := range []standin.Fault{standin.Down, standin.Empty, standin.HTML, standin.CutOff, standin.RateLimited, standin.RateLimitedBare, standin.Throttled} {
		w.SetFault(file, fault)
		w.postpones(q, "1")
	}
	for fault, cause := range map[standin.Fault]string{standin.Corrupt: "checksum mismatch", standin.NotFound: "HTTP 404"} {
		w.SetFault(file, fault)
		w.refuses(q, "1", cause)
	}
	w.SetFault(file, "")
	w.installs(q, "1", "Kit")
}

func TestNotFoundSuggestsNearNames(t *testing.T) {
	w := newWorld(t)
	w.publish(query(release.Hangar, "Warps"), standin.Release{Name: "1", Owner: "EssentialsX"})
	w.publish(query(release.Hangar, "Essentials"), standin.Release{Name: "1", Owner: "EssentialsX"})
	w.publish(query(release.Modrinth, "luckperms"), standin.Release{Name: "1"})
	w.publish(query(release.CurseForge, "WorldEdit"), standin.Release{Name: "1"})
	w.publish(query(release.GeyserMC, "floodgate"), standin.Release{Name: "1"})
	for q, near := range map[source.Query]string{
		query(release.Hangar, "EssentialsX"):            "Essentials Warps",
		query(release.Hangar, "EssentialsX/Essentials"): "Essentials",
		query(release.Modrinth, "luck"):                 "luckperms",
		query(release.Modrinth, "luckperms?a=#"):        "luckperms",
		query(release.Modrinth, ".."):                   "",
		query(release.CurseForge, "world"):              "worldedit",
		query(release.CurseForge, "404"):                "",
		query(release.GeyserMC, "flood"):                "floodgate geyser",
		query(release.Spigot, "Vault"):                  "",
		query(release.GitHub, "../user"):                "",
		query(release.GitHub, "Vault"):                  "",
		query(release.URL, w.base+"/files/none.jar"):    "",
	} {
		_, err := w.client.Project(t.Context(), q)
		if missing, typed := errors.AsType[*source.NotFoundError](err); !typed || strings.Join(missing.Near, " ") != near {
			t.Errorf("%s: got %v", q, err)
		}
	}
}

func TestPrivateProjects(t *testing.T) {
	for _, q := range []source.Query{query(release.Hangar, "Kit"), query(release.Modrinth, "Kit"), query(release.GitHub, "team/Kit")} {
		w, anonymous := newWorld(t), q
		q.Token = "hunter2\n"
		w.publish(q, standin.Release{Name: "1"})
		if r := w.installs(q, "1", "Kit"); strings.Contains(fmt.Sprint(r, q), "hunter2") {
			t.Errorf("the token shows in %v or %v", r, q)
		}
		if _, err := w.client.Project(t.Context(), anonymous); !errors.Is(err, fetch.ErrNotFound) {
			t.Errorf("%s without its token: got %v", q, err)
		}
		if _, needed := w.client.Credential(q); needed != (q.Ref.Source == release.GitHub) {
			t.Errorf("%s: hands the token to pods = %t", q, needed)
		}
	}
}

func TestHangarRejectsAKey(t *testing.T) {
	w, q := newWorld(t), query(release.Hangar, "Kit")
	w.publish(q, standin.Release{Name: "1"})
	q.Token = "expired"
	if _, err := w.client.Project(t.Context(), q); !errors.Is(err, fetch.ErrDenied) || !strings.Contains(err.Error(), "does not accept the API key") {
		t.Errorf("got %v", err)
	}
}

func TestPaper(t *testing.T) {
	w := newWorld(t)
	for number, channel := range []string{"alpha", "beta", "stable", "recommended"} {
		w.PublishPaper(standin.PaperBuild{Minecraft: "26.3", Number: number, Channel: channel, Jar: []byte("jar")})
	}
	versions, err := w.client.PaperVersions(t.Context())
	if err != nil || len(versions) != 1 || versions[0].MinJava != 25 || versions[0].JVMFlags[0] != "-XX:+UnlockExperimentalVMOptions" {
		t.Fatalf("got %+v, %v", versions, err)
	}
	builds, err := w.client.PaperBuilds(t.Context(), "26.3")
	if err != nil || len(builds) != 4 {
		t.Fatalf("got %+v, %v", builds, err)
	}
	channels := []release.Channel{release.Alpha, release.Beta, release.Stable, release.Stable}
	for _, b := range builds {
		if b.Channel != channels[b.Number] || b.File.Hash != fmt.Sprintf("sha256:%x", sha256.Sum256([]byte("jar"))) || b.PublishedAt.IsZero() {
			t.Errorf("got %+v", b)
		}
	}
	if builds, err := w.client.PaperBuilds(t.Context(), "26.1"); err != nil || len(builds) != 0 {
		t.Errorf("an unknown version gave %+v, %v", builds, err)
	}
}

func TestIdentify(t *testing.T) {
	w, q := newWorld(t), query(release.Modrinth, "kit")
	files := []standin.File{pluginFile("Kit-2.1.jar", "Kit"), pluginFile("KitChat-2.1.jar", "KitChat")}
	w.publish(q, standin.Release{Name: "2.1", Files: files})
	for i, glob := range []string{"", "KitChat-*.jar"} {
		hash := fmt.Sprintf("sha512:%x", sha512.Sum512(files[i].Data))
		ref, r, err := w.client.Identify(t.Context(), hash)
		if err != nil || ref.Project != w.project(q).Ref.Project || ref.File != glob || r.Name != "2.1" || pick.Default(&r, glob).File.Hash != hash {
			t.Errorf("got %+v, %+v, %v", ref, r, err)
		}
	}
	if _, _, err := w.client.Identify(t.Context(), fmt.Sprintf("sha512:%x", sha512.Sum512(nil))); !errors.Is(err, fetch.ErrNotFound) {
		t.Errorf("an unknown file gave %v", err)
	}
}
