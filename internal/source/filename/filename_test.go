package filename

import "testing"

func TestVersion(t *testing.T) {
	for name, want := range map[string]string{
		"Kit-2.1.jar":               "2.1",
		"Kit2-2.0.35-b3600.JAR":     "2.0.35-b3600",
		"kit-bukkit_v7.3-beta.zip":  "v7.3-beta",
		"Kit 1.21.4-2.3 ":           "1.21.4-2.3",
		"[1.21] Kit 4 Teams v2.1":   "v2.1",
		"Kit3.2.jar":                "3.2",
		"Kit-17.jar":                "17",
		"5.0":                       "5.0",
		"Kit2.jar":                  "",
		"Kit, now with more crates": "",
	} {
		if got := Version(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
