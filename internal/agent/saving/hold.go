package saving

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// A hold is a file with the time of its end, which is how processes in other containers and pods tell each other.
// The backup pod keeps renewing a short one, so that its death frees the server within holdTerm.
const (
	holdTerm   = 20 * time.Second
	renewEvery = 4 * time.Second
	maxHold    = 64
	// startPoll is short because the server is down meanwhile.
	startPoll = 50 * time.Millisecond
)

func writeHold(v *volume.Volume, name string, until time.Time) error {
	if err := v.Write(name, []byte(until.UTC().Format(time.RFC3339Nano))); err != nil {
		return fmt.Errorf("recording the backup: %w", err)
	}
	return nil
}

func readHold(v *volume.Volume, name string) string {
	until, _ := v.Read(name, maxHold)
	return string(until)
}

// keepHold holds until release is called, which may be done twice. It goes on trying after an error.
func keepHold(v *volume.Volume, name string) (release func(), err error) {
	renew := func() error { return writeHold(v, name, time.Now().Add(holdTerm)) }
	err = renew()
	released := make(chan struct{})
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for {
			select {
			case <-released:
				_ = writeHold(v, name, time.Now()) // Failing that, it runs out.
				return
			case <-time.After(renewEvery):
				if err := renew(); err != nil {
					slog.Warn("A hold may run out", "error", err)
				}
			}
		}
	})
	return sync.OnceFunc(func() { close(released); renewing.Wait() }), err
}

// HoldStart makes a game that is about to start wait in AwaitStart. On a full volume it may not, and the world's lock must do.
func HoldStart(v *volume.Volume) (release func()) {
	release, err := keepHold(v, volume.StartHold)
	if err != nil {
		slog.Warn("A game that starts now is refused, not delayed", "error", err)
	}
	return release
}

// AwaitStart returns once no backup is copying the stopped server. Plugins can write the hold too, so there is a limit.
func AwaitStart(ctx context.Context, v *volume.Volume) {
	ctx, cancel := context.WithTimeout(ctx, agentapi.BackupLimit)
	defer cancel()
	for told := false; ctx.Err() == nil; told = true {
		until, _ := time.Parse(time.RFC3339Nano, readHold(v, volume.StartHold))
		if !time.Now().Before(until) {
			return
		}
		if !told {
			slog.Info("Waiting for the backup of the stopped server")
		}
		time.Sleep(startPoll)
	}
}
