package solver_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
)

const (
	everywhere = "1.20 26.2"
	onLatest   = "26.2 @ 26.2-build-61 "
)

func TestUploadsOfOneRelease(t *testing.T) {
	ports := chatWorld(
		rel("26.2-4.0", 91, "26.2"), rel("1.21.3-4.0", 90, "1.21.3"),
		rel("26.2-4.1", 31, "26.2"), rel("1.21.3-4.1", 30, "1.21.3 26.2"),
	)
	loaders := chatWorld(rel("4.0", 9, "26.2", id("p"), onPaper), rel("4.0", 8, "26.2", id("s"), spigot), rel("4.0", 7, "26.2", id("v"), onPaper, noPlugin))
	check(t, []rule{
		{name: "the one made for the version", world: ports, plugins: chat(P{}), server: "26.2", want: "26.2-build-61 Chat=26.2-4.1"},
		{name: "an upgrade changes the file", world: ports, plugins: chat(P{}), server: "latest @ 1.21.3-build-31 Chat=1.21.3-4.1",
			want: "26.2-build-61 Chat=26.2-4.1"},
		{name: "the nearest is assumed", world: ports, plugins: chat(P{Pin: "4.0"}), server: "1.21.8", want: "1.21.8-build-51 Chat=1.21.3-4.0 | Assumed:chat"},
		{name: "a pinned number follows an upgrade", world: ports, plugins: chat(P{Pin: "4.0"}), server: "latest @ 1.21.3-build-31 Chat=1.21.3-4.0",
			want: "26.2-build-61 Chat=26.2-4.0"},
		{name: "a pinned upload holds it", world: ports, plugins: chat(P{Pin: "1.21.3-4.0"}), server: "latest @ 1.21.3-build-31 Chat=1.21.3-4.0",
			want: "1.21.3-build-31 Chat=1.21.3-4.0 | HoldsUpgrade:chat"},
		{name: "a constraint", world: ports, plugins: chat(P{Constraint: must(version.ParseConstraint("<4.1"))}), server: "26.2", want: "26.2-build-61 Chat=26.2-4.0"},
		{name: "an excluded number", world: ports, plugins: chat(P{Exclude: []string{"4.1"}}), server: onLatest + "Chat=26.2-4.1",
			want: "26.2-build-61 Chat=26.2-4.0 | Downgrade:chat"},
		{name: "Paper's", world: loaders, plugins: chat(P{}), server: onLatest + "Chat=s", want: "26.2-build-61 Chat=p"},
		{name: "past a proxy's jar under a pin", world: loaders, plugins: chat(P{Pin: "4.0"}), server: "26.2", want: "26.2-build-61 Chat=p"},
		{name: "an upload for a proxy alone", world: chatWorld(rel("4.0", 9, "26.2"), rel("4.1-bungee", 8, "26.2")), plugins: chat(P{}), server: "26.2",
			want: "26.2-build-61 Chat=4.0 | NotInstallable:chat"},
	})
	result := ports.solve(t, chat(P{}), ports.server("1.21.3", S{Name: "old"}), ports.server("26.2", S{Name: "new"}))
	if got := outcome(result.Servers["old"]) + "; " + outcome(result.Servers["new"]); got != "1.21.3-build-31 Chat=1.21.3-4.1; 26.2-build-61 Chat=26.2-4.1" {
		t.Errorf("servers share a release as %s", got)
	}
}

func TestJarsOfOneUpload(t *testing.T) {
	emotes := jar("!ChatEmotes.jar", called("ChatEmotes"))
	first := rel("1.0", 90, everywhere, jars(jar("Chat.jar"), emotes))
	then := func(assets ...release.Asset) world {
		return chatWorld(first, rel("2.0", 9, everywhere, jars(assets...)))
	}
	failing := then(jar("Chat-paper.jar"), jar("Chat-spigot.jar"), emotes)
	failing.unreachable = []string{"Chat-paper.jar"}
	const running = "1.21.8 @ 1.21.8-build-51 Chat=1.0/Chat.jar"
	stays := func(notes string) string { return "1.21.8-build-51 Chat=1.0/Chat.jar | " + notes }
	check(t, []rule{
		{name: "the plugin, not its primary add-on", world: then(jar("Chat.jar"), emotes), plugins: chat(P{}), server: "26.2", want: "26.2-build-61 Chat=2.0/Chat.jar"},
		{name: "an installed add-on keeps its name", world: then(jar("Chat.jar"), emotes), plugins: chat(P{}), server: onLatest + "Chat=1.0/ChatEmotes.jar",
			want: "26.2-build-61 ChatEmotes=2.0/ChatEmotes.jar"},
		{name: "by its descriptor", world: then(jar("!a.jar", called("Other")), jar("b.jar")), plugins: chat(P{}), server: running, want: "1.21.8-build-51 Chat=2.0/b.jar"},
		{name: "the one that loads", world: then(jar("!new.jar", api("26.2")), jar("old.jar")), plugins: chat(P{}), server: running, want: "1.21.8-build-51 Chat=2.0/old.jar"},
		{name: "no add-on for a jar that cannot load", world: then(jar("Chat.jar", java(25)), emotes), plugins: chat(P{}), server: running, want: stays("Unsupported:chat")},
		{name: "no add-on for a broken jar", world: then(jar("Chat.jar", webPage), emotes), plugins: chat(P{}), server: running, want: stays("NotInstallable:chat")},
		{name: "no add-on for a missing jar", world: then(emotes), plugins: chat(P{}), server: running, want: stays("NotInstallable:chat")},
		{name: "no second best for a failed download", world: failing, plugins: chat(P{}), server: running, want: stays("Unavailable:chat")},
		{name: "two plugins with equal claims", world: then(jar("Mail.jar", called("Mail")), jar("Parcels.jar", called("Parcels"))), plugins: chat(P{}),
			server: "26.2", want: "26.2-build-61 Mail=2.0/Mail.jar | Ambiguous:chat"},
		{name: "a library has no claim", world: then(jar("Mail.jar", called("Mail")), jar("commons.jar", noPlugin)), plugins: chat(P{}),
			server: "26.2", want: "26.2-build-61 Mail=2.0/Mail.jar"},
		{name: "a rename", world: then(jar("Talk.jar", called("Talk"))), plugins: chat(P{}), server: running, want: "1.21.8-build-51 Talk=2.0/Talk.jar | Renamed:chat"},
		{name: "an add-on under a name of its own", world: chatWorld(rel("2.0", 9, "26.2"), rel("2.0-emotes", 8, "26.2", called("ChatEmotes"))), plugins: chat(P{}),
			server: "26.2", want: "26.2-build-61 Chat=2.0 | NotInstallable:chat"},
	})
}

func TestWhatTheJarNeeds(t *testing.T) {
	modern := facts(func(j *release.Jar) { j.Java, j.MaxJava = 17, 25 })
	w := chatWorld(rel("1.0", 90, everywhere), rel("2.0", 9, everywhere, modern))
	mapped := chatWorld(rel("2.0", 9, everywhere, modern, facts(func(j *release.Jar) { j.MojangMapped = true })))
	check(t, []rule{
		{name: "the old remapper", world: w, plugins: chat(P{}), server: "1.21.3", spec: S{Java: 25}, want: "1.21.3-build-31 Chat=1.0 | Unsupported:chat"},
		{name: "before it", world: w, plugins: chat(P{}), server: "1.20.2", want: "1.20.2-build-20 Chat=2.0"},
		{name: "after it", world: w, plugins: chat(P{}), server: "1.21.8", want: "1.21.8-build-51 Chat=2.0"},
		{name: "turned off", world: w, plugins: chat(P{}), server: "1.21.3", spec: S{NoRemapping: true}, want: "1.21.3-build-31 Chat=2.0"},
		{name: "not needed", world: mapped, plugins: chat(P{}), server: "1.21.3", want: "1.21.3-build-31 Chat=2.0"},
		{name: "libraries", world: chatWorld(rel("1.0", 9, "26.2", facts(func(j *release.Jar) { j.Libraries = 2 }))), plugins: chat(P{}), server: "26.2",
			want: "26.2-build-61 Chat=1.0 | NeedsNetwork:chat"},
	})
}

func TestAnOverrideThatExtends(t *testing.T) {
	w := chatWorld(rel("1.0", 90, "1.21 1.21.3"))
	extend := func(entries ...string) []P { return chat(P{Override: override(entries...), Extend: true}) }
	check(t, []rule{
		{name: "lifts a hold", world: w, plugins: extend("1.21.8"), server: "latest @ 1.21.3-build-31 Chat=1.0", want: "1.21.8-build-51 Chat=1.0 | HoldsUpgrade:chat"},
		{name: "keeps the list", world: w, plugins: extend("26.2"), server: "1.21.3", want: "1.21.3-build-31 Chat=1.0"},
		{name: "spans the gap", world: w, plugins: extend("26.2"), server: "1.21.8", want: "1.21.8-build-51 Chat=1.0"},
		{name: "leaves the rest assumed", world: w, plugins: extend("1.21.8"), server: "26.2", want: "26.2-build-61 Chat=1.0 | Assumed:chat"},
		{name: "reaches below", world: w, plugins: extend("1.20.x"), server: "1.20.2", want: "1.20.2-build-20 Chat=1.0"},
		{name: "is not stale at its end", world: w, plugins: extend("1.21.8"), server: "latest @ 1.21.8-build-51 Chat=1.0",
			want: "1.21.8-build-51 Chat=1.0 | HoldsUpgrade:chat"},
	})
}

func TestDependenciesThatBindLess(t *testing.T) {
	w := world{projects: projects{
		"Shop":    {rel("1.0", 90, everywhere, depend("Money"), links("economy"))},
		"economy": {rel("1.0+1.21.8", 91, "1.21.8", called("Money")), rel("1.0+26.2", 90, "26.2", called("Money")), rel("2.0", 9, everywhere, called("Money"))},
		"Exact":   {rel("1.0", 90, everywhere, links("economy@1.0+1.21.8"))},
		"Loose":   {rel("1.0", 90, everywhere, links("economy@fabric", "Gone"))},
		"Needy":   {rel("1.0", 90, everywhere, depend("Money"), links("economy@fabric"))},
		"Orphan":  {rel("1.0", 90, everywhere, depend("Gone"), links("Gone"))},
		"Bank":    {rel("1.0", 90, everywhere), rel("2.0", 9, everywhere, called("Treasury"))},
		"Loans":   {rel("1.0", 90, everywhere, depend("Bank"))},
		"Coins":   {rel("1.0", 90, everywhere, provides("Bank")), rel("2.0", 9, everywhere)},
	}}
	ignoring := func(name string) []P { return []P{plugin("Shop", P{Ignore: []string{name}})} }
	check(t, []rule{
		{name: "an exact link means any file of the release", world: w, plugins: plugins("Exact"), server: "26.2", want: "26.2-build-61 Exact=1.0 +Money=1.0+26.2 | Conflict:exact"},
		{name: "links that the jar does not need", world: w, plugins: plugins("Loose"), server: "26.2", want: "26.2-build-61 Loose=1.0"},
		{name: "another platform's upload", world: w, plugins: plugins("Needy"), server: "26.2", want: "26.2-build-61 +Money=2.0 Needy=1.0"},
		{name: "a deleted project", world: w, plugins: plugins("Orphan"), server: "26.2", want: "waits | HoldsUpgrade:orphan MissingDependency:orphan"},
		{name: "a jar placed by hand", world: w, plugins: plugins("Shop", "Orphan"), server: "26.2", spec: S{Unmanaged: []string{"Gone", "Money"}},
			want: "26.2-build-61 Orphan=1.0 Shop=1.0"},
		{name: "whose name must be exact", world: w, plugins: plugins("Loans"), server: "26.2", spec: S{Unmanaged: []string{"bank"}},
			want: "waits | HoldsUpgrade:loans MissingDependency:loans"},
		{name: "ignored by name", world: w, plugins: ignoring("Money"), server: "26.2", want: "26.2-build-61 Shop=1.0"},
		{name: "ignored by project", world: w, plugins: ignoring("Economy"), server: "26.2", want: "26.2-build-61 Shop=1.0"},
		{name: "ignored by one Plugin only", world: w, plugins: append(ignoring("Money"), plugin("Needy")), server: "26.2",
			want: "26.2-build-61 +Money=2.0 Needy=1.0 Shop=1.0"},
		{name: "a rename strands nobody", world: w, plugins: plugins("Bank", "Loans"), server: onLatest + "Bank=1.0 Loans=1.0",
			want: "26.2-build-61 Bank=1.0 Loans=1.0 | Conflict:bank"},
		{name: "nor on a new server", world: w, plugins: plugins("Bank", "Loans"), server: "26.2", want: "26.2-build-61 Bank=1.0 Loans=1.0 | Conflict:bank"},
		{name: "nor an optional plugin", world: w, plugins: []P{plugin("Coins"), plugin("Loans", P{Optional: true})}, server: onLatest + "Coins=1.0 Loans=1.0",
			want: "26.2-build-61 Coins=1.0 Loans=1.0 | Conflict:coins"},
	})
}

func TestFailingDownloadsAreNoVerdict(t *testing.T) {
	w := world{projects: projects{}, unreachable: []string{"Chat"}}
	for i := range 9 {
		w.projects["Chat"] = append(w.projects["Chat"], rel(fmt.Sprint("1.", i), 90-i, "26.2"))
	}
	check(t, []rule{{name: "on the older ones", world: w, plugins: chat(P{}), server: "26.2", want: "waits | HoldsUpgrade:chat Unavailable:chat"}})
}

// randomUploads gives each release some uploads, each with some jars.
func randomUploads(random *rand.Rand) []release.Release {
	var releases []release.Release
	for number := range 1 + random.IntN(3) {
		for i := range 1 + random.IntN(3) {
			minecraft := ladder[random.IntN(len(ladder))]
			assets := []release.Asset{
				jar("Chat-paper.jar", java(21+4*random.IntN(2))), jar("!Chat-spigot.jar"), jar("ChatEmotes.jar", called("ChatEmotes")), jar("Chat-velocity.jar", noPlugin),
			}
			name := fmt.Sprintf("%d.5+%s", number, minecraft)
			releases = append(releases, rel(name, 90-10*number-random.IntN(5), minecraft, id(fmt.Sprint(number, i)), jars(assets[random.IntN(2):]...)))
		}
	}
	return releases
}

func TestTheChoiceOfAFileIsStable(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 5))
		w := chatWorld(randomUploads(random)...)
		server := w.server(ladder[random.IntN(len(ladder))], S{})
		first := w.solve(t, chat(P{}), server).Servers[""].Lock
		if first == nil {
			continue
		}
		shuffle(random, w.projects["Chat"])
		shuffled := w.solve(t, chat(P{}), server).Servers[""]
		server.Current, server.World = first, mc(first.Minecraft)
		for _, again := range []*solver.Plan{shuffled, w.solve(t, chat(P{}), server).Servers[""]} {
			if first.Plugin("Chat") == nil || !reflect.DeepEqual(first, again.Lock) {
				t.Fatalf("seed %d: %s became %s", seed, show(first), outcome(again))
			}
		}
	}
}
