package saving

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

const (
	pollEvery  = time.Second
	retryAfter = 10 * time.Second
)

// Guard is a dead man's switch: when the last hold on saving ends or runs out, it turns saving on. It
// leaves alone a save-off that came with no hold, such as an administrator's.
type Guard struct {
	Game *Game

	manager, backup hold
	// owed is true from the start of a hold until saving has been turned on.
	owed    bool
	retryAt time.Time

	mu    sync.Mutex
	state agentapi.Saving
}

type hold struct {
	value string
	until time.Time
}

// Run watches the holds until the context ends.
func (g *Guard) Run(ctx context.Context) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for {
		g.Check(ctx, time.Now())
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// State is for the report.
func (g *Guard) State() *agentapi.Saving {
	g.mu.Lock()
	defer g.mu.Unlock()
	return new(g.state)
}

// Check looks at the holds once. A hold is reported only after any save-on for an earlier one has been sent.
func (g *Guard) Check(ctx context.Context, now time.Time) {
	manager, backup := g.Game.hold(), g.Game.backup()
	// Plugins can write the backup's file. A time that cannot be read is long past.
	backupEnds, _ := time.Parse(time.RFC3339Nano, backup)
	g.notice(&g.manager, manager, now.Add(agentapi.HoldLimit(manager)))
	g.notice(&g.backup, backup, now.Add(min(backupEnds.Sub(now), agentapi.BackupLimit)))

	g.mu.Lock()
	g.state = agentapi.Saving{Hold: manager, Backup: now.Before(g.backup.until)}
	g.mu.Unlock()

	if !g.owed || now.Before(g.manager.until) || now.Before(g.backup.until) || now.Before(g.retryAt) {
		return
	}
	if err := g.Game.saveOn(ctx); err != nil {
		slog.Warn("Saving may be off, and could not be turned on", "error", err)
		g.retryAt = now.Add(retryAfter)
		return
	}
	slog.Info("Saving is on")
	g.owed = false
}

func (g *Guard) notice(known *hold, value string, until time.Time) {
	if value != known.value {
		*known, g.owed = hold{value, until}, true
	}
}
