package resolve_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	clocktesting "k8s.io/utils/clock/testing"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/manifest"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/settings"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

const day = 24 * time.Hour

// fixture is a planner and the repositories, which have Paper 1.21.4, 1.21.11 and 26.2.
type fixture struct {
	testing.TB
	*repositories.Repositories
	url     string
	clock   *clocktesting.FakeClock
	planner *resolve.Planner
}

func newFixture(tb testing.TB) *fixture {
	tb.Helper()
	f := &fixture{TB: tb, Repositories: repositories.New(), clock: clocktesting.NewFakeClock(time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC))}
	server := httptest.NewServer(f.Repositories)
	tb.Cleanup(server.Close)
	f.url = server.URL
	for _, minecraft := range []string{"1.21.4", "1.21.11", "26.2"} {
		f.PublishPaper(repositories.PaperBuild{Minecraft: minecraft, Number: 1, Time: f.clock.Now().Add(-100 * day)})
	}
	f.restart()
	return f
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) restart() {
	configured, err := settings.Parse(repositories.Environ(f.url))
	f.check(err)
	f.planner = resolve.New(configured, resolve.Options{Clock: f.clock})
	f.Cleanup(f.planner.Close)
}

// publish adds a release, by default on Modrinth, that is newer than those before.
func (f *fixture) publish(r repositories.Release) {
	f.Helper()
	f.clock.Step(time.Minute)
	r.Source, r.Time = cmp.Or(r.Source, release.Modrinth), f.clock.Now().Add(-day)
	f.check(f.Publish(r))
}

func (f *fixture) load(kind, name, spec string) *manifest.Set {
	f.Helper()
	text := fmt.Sprintf("{apiVersion: mc.k8s.lex.la/v1alpha1, kind: %s, metadata: {name: %s, uid: %[2]s, generation: 1, labels: {server: %[2]s}}, spec: {%s}}", kind, name, spec)
	set, err := manifest.Load(manifest.Options{Paths: []string{manifest.Stdin}, Stdin: strings.NewReader(text)})
	f.check(err)
	return set
}

// request has servers s0, s1 and so on, all on latest.
func (f *fixture) request(servers int, plugins ...resolve.Plugin) resolve.Request {
	request := resolve.Request{Namespace: "default", Plugins: plugins}
	template := f.load("PaperMCServer", "s", "paperVersion: latest").Servers[0]
	for i := range servers {
		object := template.DeepCopy()
		object.Name = fmt.Sprint("s", i)
		object.UID, object.Labels["server"] = types.UID(object.Name), object.Name
		request.Servers = append(request.Servers, resolve.Server{Object: object})
	}
	return request
}

func (f *fixture) plugin(name, source string, more ...string) resolve.Plugin {
	f.Helper()
	spec := strings.Join(append(more, "source: {"+source+"}"), ", ")
	if !strings.Contains(spec, "instanceSelector") {
		spec += ", instanceSelector: {}"
	}
	return resolve.Plugin{Object: f.load("Plugin", name, spec).Plugins[0]}
}

func (f *fixture) await(request resolve.Request) resolve.Result {
	f.Helper()
	ctx, cancel := context.WithTimeout(f.Context(), time.Minute)
	defer cancel()
	request.Now = f.clock.Now()
	result, err := f.planner.Await(ctx, request)
	f.check(err)
	return result
}

// refresh plans with answers fetched anew.
func (f *fixture) refresh(request resolve.Request) resolve.Result {
	f.Helper()
	f.clock.Step(time.Second)
	request.Servers = slices.Clone(request.Servers)
	request.Servers[0].FreshAfter = f.clock.Now()
	return f.await(request)
}

// apply does what the controllers do with a result: servers run their locks, and caches go through JSON into status.
func (f *fixture) apply(request resolve.Request, result resolve.Result) resolve.Request {
	request.Servers, request.Plugins = slices.Clone(request.Servers), slices.Clone(request.Plugins)
	for i := range request.Servers {
		server := &request.Servers[i]
		server.Current = result.Servers[server.Object.Name].Lock
		f.check(server.Current.Validate())
		server.World = server.Current.Minecraft
	}
	for i := range request.Plugins {
		object := request.Plugins[i].Object.DeepCopy()
		object.Status = v1alpha1.PluginStatus{}
		f.check(json.Unmarshal([]byte(f.encode(result.Plugins[object.Name].Cache)), &object.Status))
		request.Plugins[i].Object = object
	}
	return request
}

func (f *fixture) encode(value any) string {
	data, err := json.Marshal(value)
	f.check(err)
	return string(data)
}

// want compares a plan with "1.21.4 Maps=1.0", or "waits".
func (f *fixture) want(plan *resolve.ServerPlan, want string) {
	f.Helper()
	got := "waits"
	if plan.Lock != nil {
		got = plan.Lock.Minecraft
		for _, p := range plan.Lock.Plugins {
			got += " " + p.Jar.Name + "=" + p.Version
		}
	}
	if got != want || plan.Provisional {
		f.Fatalf("got %q, want %q, from %+v", got, want, plan)
	}
}

func (f *fixture) wantNote(plan *resolve.ServerPlan, reason, plugin string) {
	f.Helper()
	if !slices.ContainsFunc(plan.Notes, func(n v1alpha1.Note) bool { return n.Reason == reason && n.Plugin == plugin }) {
		f.Fatalf("no note %s for %q in %+v", reason, plugin, plan.Notes)
	}
}

func edited(plugin resolve.Plugin, edit func(*v1alpha1.PluginSpec)) resolve.Plugin {
	plugin.Object = plugin.Object.DeepCopy()
	plugin.Object.Generation++
	edit(&plugin.Object.Spec)
	return plugin
}
