// Package job does the work of the backup pod: it backs a server up, prunes its repository, and prepares restores.
// restic does the copying.
package job

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/restic"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/restore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/saving"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// Run is one job in progress.
type Run struct {
	agentapi.Job
	Restic *restic.Client
	// ReadOnly is true if the repository can take no lock.
	ReadOnly bool
	// Volume and Game are those of the server in DataDir, for the jobs that have one. SourceDir may hold a snapshot.
	Volume             *volume.Volume
	Game               *saving.Game
	DataDir, SourceDir string

	mu     sync.Mutex
	report agentapi.JobReport
	// news is closed when there is more to tell than progress.
	news chan struct{}
}

// Do does the job, and returns its last report.
func (r *Run) Do(ctx context.Context) agentapi.JobReport {
	// A mounted file is replaced by nothing.
	r.Files.Volumes = slices.DeleteFunc(slices.Clone(r.Files.Volumes), func(name string) bool {
		info, err := os.Stat(filepath.Join(r.DataDir, name))
		return err != nil || !info.IsDir()
	})
	var err error
	switch {
	case r.Backup != nil:
		err = r.backUp(ctx)
	case r.Prune != nil:
		err = r.prune(ctx)
	case r.Prepare != nil:
		err = r.prepare(ctx)
	case r.Finish != nil:
		err = r.finish()
	default:
		err = r.open(ctx)
	}
	r.tell(func(report *agentapi.JobReport) { report.Done, report.Failure = true, Failure(err) })
	if err != nil {
		slog.Error("The job has failed", "error", err)
	}
	return r.Report()
}

func (r *Run) finish() error {
	err := restore.Apply(r.Volume, r.Finish.Apply)
	if failure := Failure(err); failure != nil && failure.Reason != agentapi.RestoreLost {
		return err
	}
	return errors.Join(err, restore.Clear(r.Volume, r.Files.Volumes))
}

// Report says how the job stands.
func (r *Run) Report() agentapi.JobReport {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.report
}

func (r *Run) tell(change func(*agentapi.JobReport)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.report)
	if r.news != nil {
		close(r.news)
		r.news = nil
	}
}

// progress takes a share from 0 to 1. It never goes back, although restic's does while it is still counting.
func (r *Run) progress(done float64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Percent = max(r.report.Percent, int32(min(done, 0.99)*100))
}

// ServeHTTP is agentapi.RouteJob.
func (r *Run) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	if r.news == nil {
		r.news = make(chan struct{})
	}
	news, done := r.news, r.report.Done
	r.mu.Unlock()
	if !done {
		select {
		case <-news:
		case <-request.Context().Done():
		case <-time.After(agentapi.JobWait):
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(r.Report())
}

// Failure says why a job has failed, and what to do about it. It is nil for no error.
func Failure(err error) *agentapi.Failure {
	if known, ok := errors.AsType[*agentapi.Failure](err); ok {
		return known
	}
	if failed, ok := errors.AsType[*restic.Error](err); ok {
		return failed.Failure()
	}
	because := func(reason agentapi.FailureReason, lead, remedy string) *agentapi.Failure {
		return &agentapi.Failure{Reason: reason, Message: lead + ": " + agentapi.Text(err.Error()) + "." + remedy}
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, saving.ErrNotStill) || errors.Is(err, context.Canceled):
		return because(agentapi.Interrupted, "The copy does not count", "")
	case errors.Is(err, saving.ErrNotSaved):
		return because(agentapi.NotSaved, "No backup was made", " Check that its volume has room, and that no NetworkPolicy keeps the backup pod from its RCON port.")
	case errors.Is(err, volume.ErrWorldLocked):
		return because(agentapi.WorldLocked, "Nothing was replaced", "")
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		return because(agentapi.NoRoom, "The server's volume is full", " Raise storage.size.")
	}
	return because(agentapi.JobFailed, "The backup pod has failed", "")
}
