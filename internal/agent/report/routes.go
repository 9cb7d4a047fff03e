package report

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync/atomic"
	"syscall"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/handover"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/ping"
)

// playersTimeout keeps a report quick while a starting game accepts connections and answers none.
const playersTimeout = time.Second

// Sidecar is what an agent beside a game adds to a report.
type Sidecar struct {
	// Game is the game's host:port.
	Game    string
	Staging func() handover.Staging
	// Saving may be nil.
	Saving func() *handover.Saving

	// proxied is whether the game last answered with the PROXY protocol.
	proxied atomic.Bool
}

// Routes serves a volume's report and lock. With a sidecar, which may be nil, it also answers probes.
func Routes(v *volume.Volume, sidecar *Sidecar) http.Handler {
	mux := http.NewServeMux()
	// Requests that read the volume take turns, which bounds their memory. Probes never wait for them.
	turn := make(chan struct{}, 1)
	mux.HandleFunc("GET "+handover.RouteReport, func(w http.ResponseWriter, r *http.Request) {
		players := sidecar.players(r.Context())
		var report handover.Report
		if !inTurn(r.Context(), turn, func() { report = Volume(v, r.URL.Query().Get(handover.ParamLevelName)) }) {
			return
		}
		if report.Players = players; sidecar != nil {
			report.Staging = sidecar.Staging()
			if sidecar.Saving != nil {
				report.Saving = sidecar.Saving()
			}
		}
		setJSON(w)
		_ = json.NewEncoder(w).Encode(report)
	})
	mux.HandleFunc("GET "+handover.RouteLock, func(w http.ResponseWriter, r *http.Request) {
		var encoded []byte
		if !inTurn(r.Context(), turn, func() { _, encoded = v.ReadLock(volume.InstalledLock) }) {
			return
		}
		if encoded == nil {
			http.Error(w, "the volume holds no lock that this agent can read", http.StatusNotFound)
			return
		}
		setJSON(w)
		_, _ = w.Write(encoded)
	})
	if sidecar != nil {
		mux.HandleFunc("GET "+handover.RouteReady, func(w http.ResponseWriter, r *http.Request) {
			if _, err := sidecar.ping(r.Context()); err != nil {
				http.Error(w, err.Error(), http.StatusServiceUnavailable)
			}
		})
	}
	return mux
}

func inTurn(ctx context.Context, turn chan struct{}, read func()) bool {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
		read()
		return true
	case <-ctx.Done():
		return false
	}
}

func setJSON(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
}

func (s *Sidecar) players(ctx context.Context) *int {
	if s == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, playersTimeout)
	defer cancel()
	status, err := s.ping(ctx)
	if err != nil || status.Players == nil || status.Players.Online < 0 {
		return nil
	}
	return &status.Players.Online
}

// ping tries the way that last worked, then the other: a game behind a proxy hangs up on a plain ping.
func (s *Sidecar) ping(ctx context.Context) (*ping.Status, error) {
	first, second, proxied := ping.Query, ping.QueryProxied, s.proxied.Load()
	if proxied {
		first, second = second, first
	}
	status, err := first(ctx, s.Game)
	if err == nil || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, syscall.ECONNREFUSED) {
		return status, err
	}
	if status, otherErr := second(ctx, s.Game); otherErr == nil {
		s.proxied.Store(!proxied)
		return status, nil
	}
	return nil, err
}
