package install_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func TestOpenWorldIsRefused(t *testing.T) {
	s := newServer(t, map[string]string{"server.properties": "level-name=live\n", "live/session.lock": "☃"})
	file, err := os.OpenFile(filepath.Join(s.dir, "live/session.lock"), os.O_WRONLY, 0)
	Must(t, err)
	// This kind conflicts with Java's record locks even within one process.
	Must(t, unix.FcntlFlock(file.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}))
	s.refuses(Revision(s.Lock("1.21.4"), nil), agentapi.WorldLocked, "live/session.lock")
	s.refuses(Revision(s.Lock("1.21.4"), map[string]string{"level-name": "other"}), agentapi.WorldLocked, "live/session.lock")
	Must(t, file.Close())
	s.install(Revision(s.Lock("1.21.4"), nil))
}
