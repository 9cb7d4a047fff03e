package rcon

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// The game's writes are given some times as long as it took to queue them, up to a limit.
const (
	drainFactor  = 5
	longestDrain = 30 * time.Second
)

// ErrSaveFailed is returned by Save when the world did not reach the disk.
var ErrSaveFailed = errors.New("the world could not be saved")

// DiskLook measures the server's volume, as agentapi.RouteReport does. A nil Disk means that there is no way to.
type DiskLook func(ctx context.Context, logFrom *int64) (*agentapi.Disk, error)

// Save returns once the world is on disk, which can take minutes. The game's own answer proves nothing,
// so the disk is looked at before and after.
func (c *Conn) Save(ctx context.Context, look DiskLook) error {
	before, lookErr := look(ctx, nil)
	if err := c.flush(ctx); err != nil {
		return err
	}
	if lookErr != nil || before == nil {
		return nil //nolint:nilerr // Where the agent cannot be asked, the game's word is all that there is.
	}
	after, err := look(ctx, &before.LogSize)
	if err != nil || after == nil {
		return fmt.Errorf("%w: the agent did not say whether it reached the disk", ErrSaveFailed)
	}
	if problem := agentapi.SaveProblem(before, after); problem != "" {
		return fmt.Errorf("%w: %s", ErrSaveFailed, problem)
	}
	return nil
}

// flush queues the writes first. A flush blocks the main thread, and Paper's watchdog ends a server that it blocks for too long.
func (c *Conn) flush(ctx context.Context) error {
	began := time.Now()
	if _, err := c.Run(ctx, "minecraft:save-all"); err != nil {
		return err
	}
	drain := min(drainFactor*time.Since(began), longestDrain)
	if deadline, set := ctx.Deadline(); set {
		drain = min(drain, time.Until(deadline)/4)
	}
	select {
	case <-time.After(drain):
	case <-ctx.Done():
		return ctx.Err()
	}
	reply, err := c.Run(ctx, "minecraft:save-all flush")
	switch {
	case err != nil:
		return err
	case strings.Contains(reply, "Unable to save"):
		return fmt.Errorf("%w: the game says so", ErrSaveFailed)
	case !strings.Contains(reply, "Saved the game"):
		return unexpected("save-all", reply)
	}
	return nil
}
