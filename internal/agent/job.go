package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/job"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/restic"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/saving"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// linger is how long a finished job waits for the manager to read its report. Its pod ties the server's volume to a node meanwhile.
const linger = 10 * time.Minute

// Job does the backup pod's work, and reports on it.
func (p Pod) Job(ctx context.Context) error {
	return p.withJob(func(run *job.Run) error {
		serving, stop := context.WithCancel(ctx)
		defer stop()
		routes := http.NewServeMux()
		routes.Handle("GET "+agentapi.RouteJob, run)
		listening := make(chan error, 1)
		go func() { listening <- p.listen(serving, routes) }()
		run.Do(ctx)
		defer time.AfterFunc(linger, stop).Stop()
		return <-listening
	})
}

// Rehearse readies a backup for a trial start. If it cannot, it says why in the termination log.
func (p Pod) Rehearse(ctx context.Context) error {
	if err := p.withJob(func(run *job.Run) error { return run.Rehearse(ctx) }); err != nil {
		return p.logFailure(job.Failure(err))
	}
	return nil
}

func (p Pod) withJob(use func(*job.Run) error) (err error) {
	run := &job.Run{DataDir: p.DataDir, SourceDir: agentapi.SourceDir, ReadOnly: errors.Is(unix.Access(agentapi.RepositoryDir, unix.W_OK), unix.EROFS)}
	if err := json.Unmarshal([]byte(p.Order), &run.Job); err != nil {
		return fmt.Errorf("reading %s: %w", agentapi.JobVariable, err)
	}
	if run.Restic, err = restic.New(p.Environ, os.TempDir()); err != nil {
		return err
	}
	if run.Open || run.Prune != nil {
		return use(run)
	}
	return p.withVolume(func(v *volume.Volume) error {
		if run.Volume = v; run.Backup != nil {
			run.Game = &saving.Game{Volume: v, Revision: os.DirFS(p.RevisionDir), Host: run.Backup.Game}
		}
		return use(run)
	})
}
