package install_test

import (
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/install"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/jarstore"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

// server is a volume and the repository that it installs from.
type server struct {
	*testing.T
	*Repository
	dir      string
	expected agentapi.Expected
}

func newServer(t *testing.T, files map[string]string) server {
	s := server{T: t, Repository: NewRepository(t), dir: t.TempDir()}
	Put(t, s.dir, files)
	return s
}

func (s server) try(faults Faults, revision fs.FS) error {
	return install.Run(s.Context(), faults.Volume(s.T, s.dir), revision, s.Access(), s.expected)
}

func (s server) install(revision fs.FS) {
	s.Helper()
	Must(s.T, s.try(Faults{}, revision))
}

func (s server) files() map[string]string { return FilesIn(s.T, s.dir) }

// visible leaves out the files that depend on the way to a lock.
func (s server) visible() map[string]string {
	files := s.files()
	maps.DeleteFunc(files, func(name, _ string) bool {
		return strings.HasPrefix(name, agentapi.StateDir+"/store/") || strings.HasSuffix(name, "/previous.json")
	})
	return files
}

// refuses checks that an install fails for a reason, and changes none of the server's files.
func (s server) refuses(revision fs.FS, reason agentapi.FailureReason, mention string) {
	s.Helper()
	before := s.visible()
	err := s.try(Faults{}, revision)
	if err == nil {
		s.Fatal("the install succeeded")
	}
	if failure := jarstore.Failure(err); failure.Reason != reason || !strings.Contains(failure.Message, mention) {
		s.Errorf("got %+v, want %s with %q", failure, reason, mention)
	}
	s.same(before, s.visible())
}

func (s server) same(want, got any) {
	s.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		s.Fatalf("(-want +got):\n%s", diff)
	}
}
