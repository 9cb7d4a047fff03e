package restore_test

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/restore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

var (
	present = map[string]string{
		"world/level.dat": "now", "world/region/r.0.0.mca": "now", "world_nether/level.dat": "now", "plugins/Bank/alex": "now", "plugins/Bank/thief": "now",
		"logs/latest.log": "now", "maps/tiles": "now", "extra/data": "now", "config/mounted.yml": "now",
		"plugins/Log/log.db": "now", "plugins/Later/later.db": "now", "plugins/Later/config.yml": "now",
	}
	point = map[string]string{
		"world/level.dat": "then", "world/dimensions/nether": "then", "plugins/Bank/alex": "then", "extra/old": "then", "config/paper.yml": "then",
		"plugins/Log/log.db": "then",
	}
	files = agentapi.Files{Exclude: []string{"maps", "world_*", "*.db"}, Mounts: []string{"extra", "config/mounted.yml"}, Volumes: []string{"extra"}}
)

// prepare returns a server's folder in which a plan is ready to be applied.
func prepare(t *testing.T, plan *restore.Plan) string {
	t.Helper()
	dir := t.TempDir()
	agenttest.Put(t, dir, present)
	for name, content := range point {
		agenttest.Put(t, dir, map[string]string{path.Join(restore.Incoming(plan.RootOf(name)), name): content})
	}
	agenttest.Must(t, plan.Seal(agenttest.Faults{}.Volume(t, dir)))
	return dir
}

func serverFiles(t *testing.T, dir string) map[string]string {
	t.Helper()
	all := agenttest.FilesIn(t, dir)
	maps.DeleteFunc(all, func(name, _ string) bool {
		return strings.Contains(name, agentapi.StateDir) || path.Base(name) == "session.lock"
	})
	return all
}

func TestAKillAtAnyStepLeavesTheOldStateOrTheNew(t *testing.T) {
	whole := maps.Clone(point)
	maps.Copy(whole, map[string]string{"logs/latest.log": "now", "maps/tiles": "now", "config/mounted.yml": "now", "plugins/Log/log.db": "now", "plugins/Later/later.db": "now"})
	part := maps.Clone(present)
	part["plugins/Bank/alex"] = "then"
	delete(part, "plugins/Bank/thief")
	for name, c := range map[string]struct {
		plan restore.Plan
		want map[string]string
	}{
		"everything": {restore.Plan{ID: "r", Files: files, Obsolete: []string{"world_nether"}}, whole},
		"one folder": {restore.Plan{ID: "r", Files: files, Paths: []string{"plugins/Bank"}}, part},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for steps, killed := 0, true; killed; steps++ {
				dir, left := prepare(t, &c.plan), steps
				dying := agenttest.Faults{Before: func(op, _ string) error {
					if op != "open" && op != "lstat" { // A kill before a read is one after the last write.
						left--
					}
					if left < 0 {
						return syscall.EIO
					}
					return nil
				}}
				killed = restore.Apply(dying.Volume(t, dir), "r") != nil

				// This is what any installer does first, whichever revision it has.
				v := agenttest.Faults{}.Volume(t, dir)
				agenttest.Must(t, restore.Apply(v, ""))
				if got := serverFiles(t, dir); !maps.Equal(got, present) && !maps.Equal(got, c.want) {
					t.Fatalf("after %d steps the folder is a mixture:\n%s", steps, cmp.Diff(c.want, got))
				}
				agenttest.Must(t, errors.Join(restore.Apply(v, "r"), restore.Clear(v, files.Volumes)))
				if diff := cmp.Diff(c.want, serverFiles(t, dir)); diff != "" {
					t.Fatalf("after %d steps and another try:\n%s", steps, diff)
				}
			}
		})
	}
}

func TestARestoreIsAppliedOnce(t *testing.T) {
	dir := prepare(t, &restore.Plan{ID: "r", Files: files})
	v := agenttest.Faults{}.Volume(t, dir)
	agenttest.Must(t, errors.Join(restore.Apply(v, "r"), restore.Clear(v, files.Volumes)))
	if left := agenttest.FilesIn(t, filepath.Join(dir, agentapi.StateDir)); len(left) != 1 {
		t.Errorf("more than %s is left: %v", volume.RestoreJournal, left)
	}
	agenttest.Put(t, dir, map[string]string{"world/level.dat": "later"})
	agenttest.Must(t, restore.Apply(v, "r"))
	if got := serverFiles(t, dir)["world/level.dat"]; got != "later" {
		t.Errorf("a restart has put the world back to %q", got)
	}
}

func TestARestoreWhoseFilesAreGoneReplacesNothing(t *testing.T) {
	dir := prepare(t, &restore.Plan{ID: "another", Files: files})
	failure, ok := errors.AsType[*agentapi.Failure](restore.Apply(agenttest.Faults{}.Volume(t, dir), "r"))
	if !ok || failure.Reason != agentapi.RestoreLost {
		t.Errorf("got %v, want RestoreLost", failure)
	}
	if diff := cmp.Diff(present, serverFiles(t, dir)); diff != "" {
		t.Error(diff)
	}
}
