package install_test

import (
	"testing"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func throttle(value int64, mounts ...string) agentapi.Setup {
	return agentapi.Setup{Mounts: mounts, Defaults: []agentapi.Default{{Path: "bukkit.yml", Key: "connection-throttle", Paper: 4000, Value: value}}}
}

func TestOnlyPapersDefaultIsReplaced(t *testing.T) {
	const papers, ours = "settings:\n  connection-throttle: 4000\n", "settings:\n  connection-throttle: -1\n"
	for name, test := range map[string]struct {
		before, want string
		setup        agentapi.Setup
		files        []File
	}{
		"Paper's":      {before: papers, want: ours, setup: throttle(-1)},
		"empty":        {want: ours, setup: throttle(-1)},
		"not needed":   {setup: throttle(4000)},
		"an admin's":   {before: "settings: {connection-throttle: 100}", want: "settings: {connection-throttle: 100}", setup: throttle(-1)},
		"malformed":    {before: "settings: [", want: "settings: [", setup: throttle(-1)},
		"a mount":      {before: papers, want: papers, setup: throttle(-1, "bukkit.yml")},
		"in the files": {want: papers, setup: throttle(-1), files: []File{{Path: "bukkit.yml", Mode: agentapi.Replace, Content: papers}}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t, map[string]string{"bukkit.yml": test.before})
			s.install(RevisionWith(s.Lock("1.21.4"), test.setup, test.files...))
			s.same(test.want, s.files()["bukkit.yml"])
		})
	}
}

func TestPapersDefaultComesBack(t *testing.T) {
	s := newServer(t, nil)
	s.install(RevisionWith(s.Lock("1.21.4"), throttle(-1)))
	s.install(RevisionWith(s.Lock("1.21.4"), throttle(4000)))
	s.same("settings:\n  connection-throttle: 4000\n", s.files()["bukkit.yml"])
}
