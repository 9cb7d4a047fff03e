package pick

import (
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/release"
)

func TestChoice(t *testing.T) {
	for _, c := range []struct {
		files, glob, want string
	}{
		{"KitChat-2.1.jar Kit-2.1.jar KitSpawn-2.1.jar", "", "Kit-2.1.jar"},
		{"Kit-2.1.jar !KitChat-2.1.jar", "", "KitChat-2.1.jar"},
		{"!Kit-2.1.jar KitChat-2.1.jar", "KitChat-*", "KitChat-2.1.jar"},
		{"a.txt K.zip K-sources.jar Kit-2.1-all.jar", "", "Kit-2.1-all.jar"},
		{"Kit-2.1-sources.jar Kit-2.1.jar.asc Kit-2.1.jar", "Kit-*", "Kit-2.1.jar"},
		{"Kit-forge.jar Kit-bukkit.jar Kit-velocity.jar", "", "Kit-bukkit.jar"},
		{"Kit-2.1-java21.jar Kit-2.1-java17.jar", "", "Kit-2.1-java17.jar"},
		{"Shop.jar Economy.jar", "", "Shop.jar"},
		{"Kit[1].jar", "Kit[1].jar", "Kit[1].jar"},
		{"Kit.jar", "Other-*", ""},
		{"notes.txt Kit-javadoc.jar", "", ""},
		{"", "", ""},
	} {
		var r release.Release
		for _, entry := range strings.Fields(c.files) {
			name, primary := strings.CutPrefix(entry, "!")
			r.Assets = append(r.Assets, release.Asset{FileName: name, Primary: primary})
		}
		if got := Default(&r, c.glob); got.FileName != c.want || (got.Problem != "") != (c.want == "") {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
