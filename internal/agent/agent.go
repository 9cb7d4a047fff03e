// Package agent is the program in a server's pod. It installs a revision, stages the next and reports on the volume.
package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/install"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/report"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/saving"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/stage"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/store"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/handover"
	"mc.k8s.lex.la/minecraft-operator/internal/settings"
)

const maxConnections = 128

// Pod is where the agent finds things.
type Pod struct {
	DataDir, RevisionDir, StagingDir string
	HoldDir, TerminationLog          string
	// Game and Listen are host:port.
	Game, Listen string
	// Environ holds the settings, as NAME=value.
	Environ []string
}

// Install makes the volume match the revision. If it cannot, it says why in the termination log.
func (p Pod) Install(ctx context.Context) error {
	err := p.withVolume(func(v *volume.Volume) error {
		access, err := stage.ReadAccess(p.StagingDir, p.access())
		if err != nil {
			slog.Warn("Using the settings in the environment", "error", err)
		}
		return install.Run(ctx, v, os.DirFS(p.RevisionDir), access)
	})
	if err == nil {
		return nil
	}
	failure := store.Failure(err)
	message, err := json.Marshal(failure)
	if err == nil {
		err = os.WriteFile(p.TerminationLog, message, 0o600)
	}
	return errors.Join(fmt.Errorf("%s: %s", failure.Reason, failure.Message), err)
}

// Serve stages, answers probes and reports until the context ends.
func (p Pod) Serve(ctx context.Context) error {
	return p.withVolume(func(v *volume.Volume) error {
		stager := &stage.Stager{Volume: v, Dir: p.StagingDir, Access: p.access(), Pace: stage.DefaultPace}
		ctx, cancel := context.WithCancel(ctx)
		guard := &saving.Guard{Game: p.game(v)}
		var background sync.WaitGroup
		background.Go(func() { stager.Run(ctx) })
		background.Go(func() { guard.Run(ctx) })
		defer background.Wait()
		defer cancel()
		return p.listen(ctx, report.Routes(v, &report.Sidecar{Game: p.Game, Staging: stager.State, Saving: guard.State}))
	})
}

// Inspect reports on a volume until the context ends, and writes nothing to it.
func (p Pod) Inspect(ctx context.Context) error {
	return p.withVolume(func(v *volume.Volume) error { return p.listen(ctx, report.Routes(v, nil)) })
}

func (p Pod) withVolume(use func(*volume.Volume) error) error {
	fileSystem, err := volume.Dir(p.DataDir)
	if err != nil {
		return err
	}
	defer func() { _ = fileSystem.Close() }()
	return use(volume.New(fileSystem))
}

// access falls back on the strictest settings, since a server with nothing to download must start regardless.
func (p Pod) access() handover.Access {
	parsed, err := settings.Parse(p.Environ)
	if err != nil {
		slog.Warn("Ignoring the settings in the environment", "error", err)
		return handover.Access{}
	}
	return parsed.Access()
}

func (p Pod) listen(ctx context.Context, routes http.Handler) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", p.Listen)
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:        routes,
		ReadTimeout:    5 * time.Second,
		WriteTimeout:   30 * time.Second,
		IdleTimeout:    10 * time.Second,
		MaxHeaderBytes: 8 << 10,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	slog.Info("Listening", "address", listener.Addr().String(), "version", settings.Version)
	if err := server.Serve(netutil.LimitListener(listener, maxConnections)); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
