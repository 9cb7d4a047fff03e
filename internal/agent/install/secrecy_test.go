package install_test

import (
	"log/slog"
	"strings"
	"testing"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/jarstore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func TestFailuresAndLogsQuoteNothingOfAFile(t *testing.T) {
	const secret = "QXQXQX"
	for title, test := range map[string]struct{ name, onVolume, merged, mention string }{
		"YAML in the Secret": {"a.yml", "", "password: *" + secret, "a.yml"},
		"YAML on the volume": {"a.yml", "password: *" + secret, "a: 1", "a.yml"},
		"JSON on the volume": {"a.json", `{"password": ` + secret + "}", "{}", "a.json"},
		"level-name":         {volume.Properties, "", "level-name=../\\\nrcon.password=" + secret, "level-name"},
		"world-container":    {"bukkit.yml", "settings:\n  world-container: ../" + secret, "a: 1", "bukkit.yml"},
		"ledger":             {volume.Ledger, `{"properties": {"rcon.password": ` + secret + "}}", "", "ledger"},
		"level.dat":          {"world/level.dat", LevelDat(secret), "", "level.dat"},
	} {
		t.Run(title, func(t *testing.T) {
			var said strings.Builder
			defer slog.SetDefault(slog.Default())
			slog.SetDefault(slog.New(slog.NewTextHandler(&said, nil)))

			s := newServer(t, map[string]string{test.name: test.onVolume})
			var files []File
			if test.merged != "" {
				files = append(files, File{Path: test.name, Mode: agentapi.Merge, Content: test.merged})
			}
			if err := s.try(Faults{}, Revision(s.Lock("1.21.4"), nil, files...)); err != nil {
				said.WriteString(jarstore.Failure(err).Message)
			}
			if strings.ContainsAny(said.String(), secret) || !strings.Contains(said.String(), test.mention) {
				t.Errorf("got %q, want a mention of %s and nothing of its content", said.String(), test.mention)
			}
		})
	}
}
