package saving

import (
	"context"
	"errors"
	"fmt"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/rcon"
)

const saveLimit = 5 * time.Minute

var (
	// ErrNoConsole means that a game runs without RCON.
	ErrNoConsole = errors.New("the game has no console")
	// ErrNotSaved wraps why a game that has RCON could not be brought to save.
	ErrNotSaved = errors.New("the game did not save")
	// ErrNotStill means that the world may have been written during a copy.
	ErrNotStill = errors.New("the game was restarted, or its saving was turned on, during the copy")
)

// WhileStill saves the world of a game in another pod, and copies it while saving is off. That game's Guard turns
// saving on afterwards, also if this process dies.
func (g *Game) WhileStill(ctx context.Context, copyWorld func(context.Context) error) error {
	if values, err := g.properties(); err == nil && values["enable-rcon"] != "true" {
		return ErrNoConsole
	}
	ctx, cancel := context.WithTimeout(ctx, agentapi.BackupLimit)
	defer cancel()
	copied := false
	err := g.withRCON(ctx, func(conn *rcon.Conn) error {
		release, err := keepHold(g.Volume, volume.SavingHold)
		defer release()
		if err == nil {
			err = g.save(ctx, conn)
		}
		if err != nil {
			return err
		}
		copied = true
		if err := copyWorld(ctx); err != nil {
			return err
		}
		// An answer on the same connection comes from the same game.
		quick, cancel := context.WithTimeout(ctx, commandTimeout)
		defer cancel()
		if wasOff, err := conn.KeepSavingOff(quick); err != nil || !wasOff {
			return ErrNotStill
		}
		return nil
	})
	switch {
	case copied:
		return err
	case err == nil:
		return fmt.Errorf("%w: its console does not take connections", ErrNotSaved)
	}
	return fmt.Errorf("%w: %w", ErrNotSaved, err)
}

// save turns saving off, and returns once the world is on disk.
func (g *Game) save(ctx context.Context, conn *rcon.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, saveLimit)
	defer cancel()
	if err := conn.SaveOff(ctx); err != nil {
		return err
	}
	return conn.Save(ctx, func(_ context.Context, logFrom *int64) (*agentapi.Disk, error) { return g.Volume.Disk(logFrom), nil })
}

// HasPlayers is false also if the game cannot be asked.
func (g *Game) HasPlayers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	var players int
	err := g.withRCON(ctx, func(conn *rcon.Conn) (err error) {
		players, err = conn.Players(ctx)
		return err
	})
	return err == nil && players > 0
}
