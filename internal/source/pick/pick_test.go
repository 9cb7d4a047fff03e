package pick

import (
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/release"
)

func TestChoice(t *testing.T) {
	for _, c := range []struct {
		files, glob, want string
		unambiguous       bool
	}{
		{"KitChat-2.1.jar Kit-2.1.jar KitSpawn-2.1.jar", "", "Kit-2.1.jar", true},
		{"Kit-2.1.jar !KitChat-2.1.jar", "", "KitChat-2.1.jar", true},
		{"!Kit-2.1.jar KitChat-2.1.jar", "KitChat-*", "KitChat-2.1.jar", true},
		{"a.txt K.zip K-sources.jar Kit-2.1-all.jar", "", "Kit-2.1-all.jar", true},
		{"Kit-2.1-sources.jar Kit-2.1.jar.asc Kit-2.1.jar", "Kit-*", "Kit-2.1.jar", true},
		{"Kit-forge.jar Kit-bukkit.jar Kit-velocity.jar", "", "Kit-bukkit.jar", true},
		{"Kit-2.1-java21.jar Kit-2.1-java17.jar", "", "Kit-2.1-java17.jar", false},
		{"Shop.jar Economy.jar", "", "Shop.jar", false},
		{"Kit[1].jar", "Kit[1].jar", "Kit[1].jar", true},
		{"Kit.jar", "Other-*", "", false},
		{"notes.txt Kit-javadoc.jar", "", "", false},
		{"", "", "", false},
	} {
		var files []Candidate
		for _, entry := range strings.Fields(c.files) {
			name, primary := strings.CutPrefix(entry, "!")
			files = append(files, Candidate{Name: name, Primary: primary, File: release.File{URL: name}})
		}
		var r release.Release
		if Into(&r, files, c.glob); r.File.URL != c.want || (r.NotInstallable != "") != (c.want == "") {
			t.Errorf("%+v: got %+v", c, r)
		}
		if file, problem := Unambiguous(files, c.glob); (problem == "") != c.unambiguous || (c.unambiguous && file.URL != c.want) {
			t.Errorf("%+v: got %q, %q", c, file.URL, problem)
		}
	}
}
