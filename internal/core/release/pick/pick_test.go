package pick

import (
	"math/rand/v2"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

// upload reads files separated by spaces: !primary.jar, a.zip:inner.jar, and a.jar=Name for one that has been read.
func upload(files string) *release.Release {
	r := &release.Release{Name: "2.1"}
	for text := range strings.FieldsSeq(files) {
		var a release.Asset
		text, name, read := strings.Cut(text, "=")
		text, a.Primary = strings.CutPrefix(text, "!")
		a.FileName, a.Entry.Path, _ = strings.Cut(text, ":")
		if read {
			a.Jar = &release.Jar{Name: name}
		}
		r.Assets = append(r.Assets, a)
	}
	return r
}

func TestGlobsAndDefaults(t *testing.T) {
	for _, c := range []struct{ files, glob, want string }{
		{"KitChat-2.1.jar Kit-2.1.jar KitSpawn-2.1.jar", "", "Kit-2.1.jar"},
		{"Kit-2.1.jar !KitChat-2.1.jar", "", "KitChat-2.1.jar"},
		{"!Kit-2.1.jar KitChat-2.1.jar", "KitChat-*", "KitChat-2.1.jar"},
		{"a.txt K.zip K-sources.jar Kit-2.1-all.jar", "", "Kit-2.1-all.jar"},
		{"Kit-2.1-sources.jar Kit-2.1.jar.asc Kit-2.1.jar", "Kit-*", "Kit-2.1.jar"},
		{"Kit[1].jar", "Kit[1].jar", "Kit[1].jar"},
		{"all.zip Kit.jar", "KitChat*", "all.zip"},
		{"all.zip:a/Kit.jar=Kit all.zip:a/KitChat.jar=KitChat", "KitChat*", "KitChat.jar"},
		{"all.zip:a/Kit.jar=Kit all.zip:a/KitChat.jar=KitChat", "all.*", "Kit.jar"},
		{"all.zip:a/Kit.jar=Kit", "Other-*", ""},
		{"Kit.jar", "Other-*", ""},
		{"notes.txt Kit-javadoc.jar", "", ""},
		{"", "", ""},
	} {
		if got := Default(upload(c.files), c.glob); got.JarName() != c.want || (got.Problem != "") != (c.want == "") {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestChoiceForAServerInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ files, installed, want, rival string }{
		{files: "Kit.jar !KitChat.jar", want: "Kit.jar"},
		{files: "Kit.jar=Kit KitChat.jar=KitChat", installed: "KitChat", want: "KitChat.jar"},
		{files: "!Kit-velocity.jar Kit-bukkit.jar Kit-folia.jar", want: "Kit-bukkit.jar"},
		{files: "!KitSpigot.jar KitPaper.jar", want: "KitPaper.jar"},
		{files: "!bungee.jar spigot-2.1.jar", want: "spigot-2.1.jar"},
		{files: "Kit-paper.jar=KitP Kit-spigot.jar=KitS", installed: "KitS", want: "Kit-spigot.jar"},
		{files: "!Kit-2.1.jar Kit-2.1-mc1.21.x.jar Kit-2.1-mc26.2.jar", want: "Kit-2.1-mc1.21.x.jar"},
		{files: "Kit-2.1.jar Kit-2.1-1.20.jar", want: "Kit-2.1.jar"},
		{files: "Kit-1.21.8-spigot.jar Kit-1.20.6-paper.jar", want: "Kit-1.21.8-spigot.jar"},
		{files: "Kit.jar KitNMS-1.21.8-paper.jar", want: "Kit.jar"},
		{files: "Kit-java8.jar Kit-java21.jar Kit-java25.jar", want: "Kit-java21.jar"},
		{files: "Kit-2.1.jar Kit-2.1-shaded.jar original-Kit-2.1.jar Kit-2.1.zip", want: "Kit-2.1-shaded.jar"},
		{files: "k.zip:proxy/Kit.jar=Kit k.zip:bukkit/Kit-2.1.jar=Kit", want: "Kit-2.1.jar"},
		{files: "Shop.jar Economy.jar", want: "Shop.jar", rival: "Economy.jar"},
		{files: "Shop.jar=Shop Economy.jar", installed: "Shop", want: "Shop.jar"},
		{files: "Kit-2.1-red.jar Kit-2.1-blue.jar", want: "Kit-2.1-red.jar", rival: "Kit-2.1-blue.jar"},
	} {
		r := upload(c.files)
		var files []*File
		for _, a := range Candidates(r, "") {
			files = append(files, new(NewFile(r, a)))
		}
		for range 10 {
			random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
			got, rival := Choose(files, &Server{Project: "team/kit", Minecraft: version.Release(1, 21, 8), Java: 21, Name: c.installed}), ""
			if got.Rival != nil {
				rival = got.Rival.JarName()
			}
			if got.File.JarName() != c.want || rival != c.rival {
				t.Errorf("%+v: got %s, and the rival %q", c, got.File.JarName(), rival)
				break
			}
		}
	}
}
