package exclude_test

import (
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/exclude"
)

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"*.tmp", "world/region/r.tmp", true},
		{"maps", "plugins/Dynmap/maps/0/0.png", true},
		{"maps/", "maps", true},
		{"maps", "bitmaps", false},
		{"/maps", "plugins/maps", false},
		{"bluemap/web", "bluemap/web/index.html", true},
		{"bluemap/web", "plugins/bluemap/web", false},
		{"bluemap/*", "bluemap", false},
	} {
		if got := exclude.Matches([]string{c.pattern}, c.name); got != c.want || exclude.Check(c.pattern) != nil {
			t.Errorf("%q on %q: got %t and %v", c.pattern, c.name, got, exclude.Check(c.pattern))
		}
	}
}

func TestCheckRefusesWhatResticWouldReadOtherwise(t *testing.T) {
	for _, pattern := range []string{"", "/", "/data/maps", "../maps", "a//b", " maps", "!maps", "{a,b}", "[a", `a\b`} {
		if exclude.Check(pattern) == nil {
			t.Errorf("%q is accepted", pattern)
		}
	}
}
