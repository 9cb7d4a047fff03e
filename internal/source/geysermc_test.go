package source_test

import (
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	standin "mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

func TestGeyserMCTakesTheSpigotDownloadOfEachBuild(t *testing.T) {
	w, q := newWorld(t), query(release.GeyserMC, "geyser")
	both := []standin.File{pluginFile("Geyser-Velocity.jar", "Proxy"), pluginFile("Geyser-Spigot.jar", "Geyser-Spigot")}
	w.publish(q,
		standin.Release{Name: "2.9.0", Build: 1197},
		standin.Release{Name: "2.10.0", Build: 1198},
		standin.Release{Name: "2.10.0", Build: 1199, Loaders: []string{"velocity", "spigot"}, Files: both},
		standin.Release{Name: "2.10.0", Build: 1200, Channel: "beta"},
		standin.Release{Name: "2.10.0", Build: 1201, Loaders: []string{"velocity"}},
	)
	w.lists(q, map[string]release.Channel{
		"2.9.0-b1197": release.Stable, "2.10.0-b1198": release.Stable, "2.10.0-b1199": release.Stable, "2.10.0-b1200": release.Beta,
	})
	if r := w.installs(q, "2.10.0-b1199", "Geyser-Spigot"); r.Build != 1199 || w.release(q, r.Name).Assets[0].File.Hash != r.File.Hash {
		t.Errorf("got %+v", r)
	}

	w.publish(q, standin.Release{Name: "3.0.0", Build: 1})
	if old, next := w.release(q, "2.10.0-b1199"), w.release(q, "3.0.0-b1"); old.Build > next.Build {
		t.Errorf("numbers that start again make build %d newer than %d", old.Build, next.Build)
	}
}
