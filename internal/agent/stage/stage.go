// Package stage downloads the next lock while the server runs, so that an update needs no network.
package stage

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/jarstore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

// Pace is how often a Stager acts.
type Pace struct {
	// Poll is the time between looks at the staging folder, and Recheck between looks at staged files.
	Poll, Recheck time.Duration
	// The wait after a failure doubles from FirstRetry to LastRetry.
	FirstRetry, LastRetry time.Duration
	// Keep is how long the files of a withdrawn lock stay. It may have been withdrawn because it is about
	// to be installed.
	Keep time.Duration
}

// DefaultPace is the pace in a pod.
var DefaultPace = Pace{
	Poll: 250 * time.Millisecond, Recheck: 5 * time.Second,
	FirstRetry: time.Second, LastRetry: 2 * time.Minute,
	Keep: time.Hour,
}

// Stager stages whichever lock is in a folder.
type Stager struct {
	Volume *volume.Volume
	Dir    string
	// Access is used while Dir holds none.
	Access agentapi.Access
	Pace   Pace

	mu    sync.Mutex
	state agentapi.Staging
	files map[string]fs.FileInfo
}

// State looks at the staged files again, so that Done is never stale.
func (s *Stager) State() agentapi.Staging {
	s.mu.Lock()
	state, files := s.state, s.files
	s.mu.Unlock()
	for name, verified := range files {
		if info, err := s.Volume.Lstat(name); err != nil || !sameFile(info, verified) {
			state.Done = false
			break
		}
	}
	return state
}

func (s *Stager) set(state agentapi.Staging, files map[string]fs.FileInfo) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.state, s.files = state, files
}

// Run stages until the context ends. A change in the folder ends the work on what it held before.
func (s *Stager) Run(ctx context.Context) {
	folder := watcher{dir: s.Dir}
	ticker := time.NewTicker(s.Pace.Poll)
	defer ticker.Stop()
	var pruneAt time.Time
	for ctx.Err() == nil {
		current := folder.look()
		work, cancel := context.WithCancel(ctx)
		var worker sync.WaitGroup
		if len(current.lock) > 0 {
			worker.Go(func() { s.keepStaged(work, current) })
		} else {
			worker.Go(func() { s.idle(work, pruneAt) })
		}
		for ctx.Err() == nil && folder.look().equal(current) {
			select {
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
		cancel()
		worker.Wait()
		if len(current.lock) > 0 {
			pruneAt = time.Now().Add(s.Pace.Keep)
		}
	}
}

func (s *Stager) idle(ctx context.Context, pruneAt time.Time) {
	s.set(agentapi.Staging{}, nil)
	if fetch.Sleep(ctx, time.Until(pruneAt)) {
		s.prune(nil)
	}
}

func (s *Stager) keepStaged(ctx context.Context, wanted order) {
	name := lock.Name(wanted.lock)
	for {
		if state := s.State(); state.Lock != name || !state.Done {
			s.set(agentapi.Staging{Lock: name}, nil)
			s.stage(ctx, name, wanted)
		}
		if !fetch.Sleep(ctx, s.Pace.Recheck) {
			return
		}
	}
}

// stage tries until it succeeds or the context ends. The agent links no Kubernetes library, and
// github.com/cenkalti/backoff would start its doubling anew after each rate limit.
func (s *Stager) stage(ctx context.Context, name string, wanted order) {
	for wait := s.Pace.FirstRetry; ; wait = min(2*wait, s.Pace.LastRetry) {
		files, err := s.attempt(ctx, wanted)
		if ctx.Err() != nil {
			return
		}
		// The sidecar's memory is reserved in every server's pod, and it may now rest for weeks.
		debug.FreeOSMemory()
		if err == nil {
			slog.Info("Staged", "lock", name)
			s.set(agentapi.Staging{Lock: name, Done: true}, files)
			return
		}
		failure, pause := jarstore.Failure(err), wait
		if limited, ok := errors.AsType[*fetch.Error](err); ok {
			pause = max(pause, time.Until(limited.RetryAt))
		}
		slog.Warn("Staging failed", "lock", name, "reason", failure.Reason, "error", failure.Message, "retryIn", pause)
		s.set(agentapi.Staging{Lock: name, Failure: failure}, nil)
		if !fetch.Sleep(ctx, pause) {
			return
		}
	}
}
