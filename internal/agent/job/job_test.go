package job_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/job"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/restic"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// server is a stopped server's folder, with a repository that the real restic works on.
type server struct {
	*testing.T
	dir, host, claim string
	environ, exclude []string
	jobs             int
}

// newServer takes the environment of another server, or none for a new repository.
func newServer(t *testing.T, name string, environ []string) *server {
	t.Helper()
	s := &server{T: t, dir: t.TempDir(), host: "games/" + name, claim: name, environ: environ}
	if environ == nil {
		s.environ = []string{"PATH=" + os.Getenv("PATH"), "RESTIC_PASSWORD=secret", "RESTIC_REPOSITORY=" + t.TempDir()}
		s.must(agentapi.Job{Open: true})
	}
	return s
}

func (s *server) install(minecraft string, files map[string]string) {
	s.Helper()
	encoded, err := json.Marshal(agenttest.NewRepository(s).Lock(minecraft))
	agenttest.Must(s, err)
	agenttest.Put(s, s.dir, map[string]string{volume.InstalledLock: string(encoded), "world/level.dat": agenttest.LevelDat(minecraft)})
	agenttest.Put(s, s.dir, files)
}

func (s *server) do(order agentapi.Job) agentapi.JobReport {
	s.Helper()
	client, err := restic.New(s.environ, s.TempDir())
	agenttest.Must(s, err)
	order.Host, order.Claim, order.Files.Exclude = s.host, s.claim, s.exclude
	run := job.Run{Job: order, Restic: client, Volume: agenttest.Faults{}.Volume(s, s.dir), DataDir: s.dir}
	return run.Do(s.Context())
}

func (s *server) must(order agentapi.Job) agentapi.JobReport {
	s.Helper()
	report := s.do(order)
	if report.Failure != nil {
		s.Fatal(report.Failure)
	}
	return report
}

func (s *server) refuses(order agentapi.Job, reason agentapi.FailureReason, text string) {
	s.Helper()
	if got := s.do(order).Failure; got == nil || got.Reason != reason || !strings.Contains(got.Message, text) {
		s.Errorf("got %v, want %s with %q", got, reason, text)
	}
}

func (s *server) backup() agentapi.Job {
	s.jobs++
	name := fmt.Sprint(s.claim, s.jobs)
	return agentapi.Job{Backup: &agentapi.BackupOrder{Job: name, Name: name, Trigger: "Request"}}
}

func (s *server) restore(order agentapi.PrepareOrder) agentapi.JobReport {
	s.Helper()
	order.Restore = "r"
	report := s.must(agentapi.Job{Prepare: &order})
	s.must(agentapi.Job{Finish: &agentapi.FinishOrder{Apply: "r"}})
	return report
}

func (s *server) restic(args ...string) string {
	s.Helper()
	cmd := exec.CommandContext(s.Context(), "restic", append(args, "--no-cache")...)
	cmd.Env = s.environ
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.Fatalf("restic %s: %v\n%s", args[0], err, out)
	}
	return string(out)
}

func names(t *testing.T, dir string) []string {
	t.Helper()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(agenttest.FilesIn(t, dir))), func(name string) bool {
		return strings.HasPrefix(name, agentapi.StateDir) || path.Base(name) == "session.lock"
	})
}

func TestPlainResticOpensABackup(t *testing.T) {
	t.Parallel()
	s := newServer(t, "survival", nil)
	s.exclude = []string{"*.tmp", "bluemap/web"}
	s.install("1.21.4", map[string]string{
		"plugins/Homes.jar": "jar", "plugins/Odd [name] *.yml": "odd", "plugins/Homes/logs/kept.log": "kept", "plugins/bluemap/web/kept": "kept", "cache/mojang_1.21.4.jar": "jar",
		"logs/latest.log": "", "cache/other": "", "versions/1.21.4/paper.jar": "", "world/region/r.tmp": "", "bluemap/web/tile": "",
	})
	point := s.must(s.backup()).Backup
	if !point.Quiet || !strings.HasPrefix(point.PaperVersion, "1.21.4-") {
		t.Errorf("the backup is %+v", point)
	}
	target := t.TempDir()
	s.restic("restore", "latest:"+s.dir, "--host=games/survival", "--tag=minecraft-operator", "--target="+target)
	want := []string{"cache/mojang_1.21.4.jar", "plugins/Homes.jar", "plugins/Homes/logs/kept.log", "plugins/Odd [name] *.yml", "plugins/bluemap/web/kept", "world/level.dat"}
	if diff := cmp.Diff(want, names(t, target)); diff != "" {
		t.Error(diff)
	}
}

func TestARestoreAcrossTheChangeOfFolders(t *testing.T) {
	t.Parallel()
	s := newServer(t, "survival", nil)
	s.install("26.1.2", map[string]string{"world/dimensions/minecraft/the_nether/r.mca": "new"})
	newer := agentapi.Selector{ID: s.must(s.backup()).Backup.ID}
	agenttest.Must(t, os.RemoveAll(filepath.Join(s.dir, "world")))
	s.install("1.21.11", map[string]string{"world_nether/DIM-1/r.mca": "old", "logs/latest.log": "kept"})
	s.exclude = []string{"world_nether"}

	s.refuses(agentapi.Job{Prepare: &agentapi.PrepareOrder{From: newer, Paths: []string{"world"}, Minecraft: "1.21.11"}}, agentapi.PointUnusable, "would damage a server on 1.21.11")
	if report := s.restore(agentapi.PrepareOrder{From: newer}); report.Minecraft != "26.1.2" || !strings.Contains(report.Lock, "26.1.2") {
		t.Errorf("the report is %+v", report)
	}
	if diff := cmp.Diff([]string{"logs/latest.log", "world/dimensions/minecraft/the_nether/r.mca", "world/level.dat"}, names(t, s.dir)); diff != "" {
		t.Error(diff)
	}
}

func TestPruningLeavesWhatIsNotThisWorlds(t *testing.T) {
	t.Parallel()
	s := newServer(t, "survival", nil)
	// A server of the same name in another cluster.
	twin := newServer(t, "survival", s.environ)
	twin.claim = "twin"
	s.install("1.21.4", nil)
	twin.install("1.21.4", nil)
	twin.must(twin.backup())
	spared := s.must(s.backup()).Backup.ID
	for range 3 {
		s.must(s.backup())
	}
	var kept []string
	for _, point := range s.must(agentapi.Job{Prune: &agentapi.PruneOrder{Last: 1, Spare: []string{spared[:8]}, SpareNames: []string{"survival2"}}}).Points {
		kept = append(kept, point.Name)
	}
	if diff := cmp.Diff([]string{"twin1", "survival1", "survival2", "survival4"}, kept); diff != "" {
		t.Error(diff)
	}
}

func TestARepositoryOfMCBackupFillsOnlyANewServer(t *testing.T) {
	t.Parallel()
	s := newServer(t, "survival", nil)
	old := t.TempDir()
	agenttest.Put(t, old, map[string]string{"world/level.dat": agenttest.LevelDat("1.21.4"), "plugins/Homes.jar": "jar", "plugins/Homes/homes.yml": "spawn"})
	s.restic("backup", "--host=mc-5d8f7", "--tag=mc_backups,world", "--exclude=*.jar", old)
	from := agentapi.Selector{Host: s.host, Other: "mc_backups"}
	s.refuses(agentapi.Job{Prepare: &agentapi.PrepareOrder{From: from}}, agentapi.PointUnusable, "restore it into a new server")
	s.restore(agentapi.PrepareOrder{From: from, Fill: true})
	if diff := cmp.Diff([]string{"plugins/Homes/homes.yml", "world/level.dat"}, names(t, s.dir)); diff != "" {
		t.Error(diff)
	}
	s.refuses(agentapi.Job{Prepare: &agentapi.PrepareOrder{From: from, Fill: true}}, agentapi.PointUnusable, "overwrites nothing")
}

func TestNoBackupCountsWithoutAWorldOrThePassword(t *testing.T) {
	t.Parallel()
	s := newServer(t, "survival", nil)
	s.refuses(s.backup(), agentapi.WorldMissing, "no level.dat")
	s.install("1.21.4", nil)
	s.exclude = []string{"*.dat"}
	s.refuses(s.backup(), agentapi.Incomplete, "narrow its patterns")
	s.refuses(agentapi.Job{Prepare: &agentapi.PrepareOrder{From: agentapi.Selector{Host: s.host}}}, agentapi.PointUnusable, "no good backup")
	s.exclude, s.environ = nil, append(s.environ, "RESTIC_PASSWORD=wrong")
	s.refuses(s.backup(), agentapi.WrongPassword, "RESTIC_PASSWORD")
	missing := filepath.Join(t.TempDir(), "missing")
	s.environ = append(s.environ, "RESTIC_REPOSITORY="+missing)
	s.refuses(s.backup(), agentapi.RepositoryMissing, "backup.repository.url")
	if _, err := os.Stat(missing); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a backup has made a repository: %v", err)
	}
}
