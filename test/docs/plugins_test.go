package docs_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/verbs"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	standin "mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

// common is the Plugins of docs/plugins.md, and repositories that hold their histories.
type common struct {
	*testing.T
	*standin.Repositories
	base    string
	plugins map[string]v1alpha1.Plugin
}

func newCommon(t *testing.T) *common {
	c := &common{T: t, Repositories: standin.New(), plugins: map[string]v1alpha1.Plugin{}}
	server := httptest.NewServer(c.Repositories)
	t.Cleanup(server.Close)
	c.base = server.URL
	for _, minecraft := range []string{"1.21.8", "1.21.11", "26.1.2", "26.2"} {
		c.PublishPaper(standin.PaperBuild{Minecraft: minecraft, Number: 1, Time: time.Now().AddDate(-1, 0, 0)})
	}
	for _, b := range blocks(t) {
		if b.language != "yaml" || !strings.HasPrefix(b.place, "docs/plugins.md:") {
			continue
		}
		for _, document := range separator.Split(b.text, -1) {
			var plugin v1alpha1.Plugin
			if err := yaml.UnmarshalStrict([]byte(document), &plugin); err != nil {
				t.Fatalf("%s: %v", b.place, err)
			}
			c.add(plugin)
		}
	}
	return c
}

// add publishes a Plugin's history where the Plugin looks for it.
func (c *common) add(plugin v1alpha1.Plugin) {
	h, known := histories[plugin.Name]
	if !known {
		c.Fatalf("%s has no history", plugin.Name)
	}
	from := &plugin.Spec.Source
	project := from.Project
	switch from.Type {
	case v1alpha1.SourceURL:
		from.URL, from.CredentialsSecret = c.base+c.Host(plugin.Name, standin.PluginJar(standin.Descriptor{Name: h.jar, Version: h.takes}), ""), nil
	case v1alpha1.SourceJenkins:
		_, project, _ = strings.Cut(from.URL, "/job/")
		from.URL = c.base + standin.JenkinsJob(project)
	}
	for i, r := range h.releases {
		r.Source, r.Project, r.Time = release.Source(from.Type), project, time.Now().AddDate(0, 0, i-len(h.releases))
		if r.Files == nil {
			r.Descriptor.Name, r.Descriptor.Version = h.jar, cmp.Or(r.Descriptor.Version, r.Name)
			r.Files = []standin.File{{Name: h.jar + "-" + r.Name + ".jar", Data: standin.PluginJar(r.Descriptor), Primary: true}}
		}
		if r.Minecraft == nil {
			r.Minecraft = []string{"1.21.8", "26.2"}
		}
		if err := c.Publish(r); err != nil {
			c.Fatal(err)
		}
	}
	c.plugins[plugin.Name] = plugin
}

type planned struct {
	PaperVersion string
	Plugins      []struct{ Name, Version, URL string }
	Notes        []v1alpha1.Note
}

func (p planned) versions() map[string]string {
	versions := map[string]string{}
	for _, plugin := range p.Plugins {
		versions[plugin.Name] = plugin.Version
	}
	return versions
}

// plan runs `kubectl mc plan` on a new server with some of the Plugins.
func (c *common) plan(paperVersion string, names ...string) planned {
	c.Helper()
	input := fmt.Sprintf("{apiVersion: %s, kind: PaperMCServer, metadata: {name: a}, spec: {paperVersion: %q, eula: true}}", v1alpha1.GroupVersion, paperVersion)
	for _, name := range names {
		text, err := json.Marshal(c.plugins[name])
		if err != nil {
			c.Fatal(err)
		}
		input += "\n---\n" + string(text)
	}
	var out, problems strings.Builder
	env := verbs.Env{In: strings.NewReader("---\n" + input), Out: &out, Err: &problems, Environ: standin.Environ(c.base)}
	var report struct{ Servers []planned }
	if code := verbs.Run(c.Context(), []string{"plan", "-f", "-", "-o", "json"}, env); code != verbs.ExitOK || json.Unmarshal([]byte(out.String()), &report) != nil {
		c.Fatalf("%v: exit status %d: %s%s", names, code, &problems, &out)
	}
	return report.Servers[0]
}

func TestCommonPluginsRunTogether(t *testing.T) {
	c := newCommon(t)
	if len(c.plugins) != len(histories)-1 {
		t.Errorf("the page has %d Plugins, and there are %d histories besides spark's", len(c.plugins), len(histories)-1)
	}
	for _, leftOut := range []string{"worldedit", "fastasyncworldedit"} {
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(c.plugins)), func(name string) bool { return name == leftOut })
		got := c.plan("latest", names...)
		versions := got.versions()
		if got.PaperVersion != "1.21.11-build-1" || len(versions) != len(names) {
			t.Errorf("without %s: got %s with %v", leftOut, got.PaperVersion, versions)
		}
		for _, name := range names {
			if h := histories[name]; versions[h.jar] != h.takes {
				t.Errorf("%s is at %q, not %s", h.jar, versions[h.jar], h.takes)
			}
		}
		var holders []string
		for _, note := range got.Notes {
			if note.Reason == "HoldsUpgrade" {
				holders = append(holders, note.Plugin)
			} else if note.Reason != "Assumed" {
				t.Errorf("without %s: unwanted %+v", leftOut, note)
			}
		}
		if slices.Sort(holders); !slices.Equal(holders, []string{"coreprotect", "essentialsx", "essentialsx-spawn", "mcmmo"}) {
			t.Errorf("without %s: held by %v", leftOut, holders)
		}
	}
}

func TestCommonPluginsBringTheirDependencies(t *testing.T) {
	c := newCommon(t)
	got := c.plan("1.21.11", "worldguard", "viabackwards", "essentialsx-spawn").versions()
	for _, name := range []string{"worldedit", "viaversion", "essentialsx"} {
		if h := histories[name]; got[h.jar] != h.takes {
			t.Errorf("no %s %s in %v", h.jar, h.takes, got)
		}
	}
}

func TestCommonPluginsTakeTheFileForTheServer(t *testing.T) {
	c := newCommon(t)
	for _, want := range []struct{ plugin, minecraft, file string }{
		{"protocollib", "26.2", "/ProtocolLib.jar"},
		{"protocollib", "1.21.11", "/ProtocolLib-Spigot.jar"},
		{"fastasyncworldedit", "26.2", "/FastAsyncWorldEdit-Paper.jar"},
		{"bluemap", "26.2", "/bluemap-5.16-paper.jar"},
		{"discordsrv", "26.2", "/DiscordSRV-Build-1.30.4.jar"},
		{"griefprevention", "26.2", "/GriefPrevention.jar"},
	} {
		if got := c.plan(want.minecraft, want.plugin).Plugins; len(got) != 1 || !strings.HasSuffix(got[0].URL, want.file) {
			t.Errorf("%+v: got %+v", want, got)
		}
	}
}

func TestConstraintsOnThePageTestTheNumberAlone(t *testing.T) {
	c := newCommon(t)
	for name, want := range map[string]struct{ constraint, takes string }{
		"luckperms":       {"~5.4", "v5.4.145-bukkit"},
		"multiverse-core": {"^4", "4.3.14"},
		"geyser":          {"~2.10", "2.10.1-b1190"},
		"voicechat":       {"~2.5", "bukkit-2.5.36"},
		"citizens":        {"<2.0.41", "2.0.40-b3999"},
		"towny":           {"<0.103", "0.102.0.14"},
	} {
		plugin := c.plugins[name]
		plugin.Spec.VersionConstraint = want.constraint
		c.plugins[name] = plugin
		if got := c.plan("26.2", name).versions(); got[histories[name].jar] != want.takes {
			t.Errorf("%s %s: got %v", name, want.constraint, got)
		}
	}
}

func TestAPluginForSparkHoldsNothing(t *testing.T) {
	c := newCommon(t)
	spark := c.plugins["tab"]
	spark.Name, spark.Spec.Source.Project = "spark", "spark"
	c.add(spark)
	if got := c.plan("latest", "spark"); got.PaperVersion != "26.2-build-1" {
		t.Errorf("got %+v", got)
	}
}
