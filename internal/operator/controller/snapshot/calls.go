package snapshot

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/rcon"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/podclient"
)

// call is something slow that is wanted of a pod. Each is safe to repeat.
type call struct {
	kind callKind
	// id tells one occasion for calling from the next.
	id string
	// hold is what the agent must have seen before callQuiet turns saving off.
	hold string
}

type callKind string

const (
	callQuiet  callKind = "quiet" // save-off, then save-all flush
	callResume callKind = "resume"
)

type answer struct {
	to  string
	err error
}

const (
	// commandTimeout tells a silent RCON port from a working one. A save alone may take longer.
	commandTimeout = 10 * time.Second
	guardPoll      = 250 * time.Millisecond
)

// caller makes calls to one pod. The attempt's deadline ends a call that takes too long.
type caller struct {
	podIP string
	login kube.Login
}

func (c caller) answer(ctx context.Context, wanted call) answer {
	if wanted.kind == callResume {
		return answer{wanted.id, c.resume(ctx)}
	}
	return answer{wanted.id, c.quieten(ctx, wanted.hold)}
}

func (c caller) quieten(ctx context.Context, hold string) error {
	if err := c.awaitGuard(ctx, hold); err != nil {
		return err
	}
	return c.login.Use(ctx, commandTimeout, func(quick context.Context, conn *rcon.Conn) error {
		if err := conn.SaveOff(quick); err != nil {
			return err
		}
		return conn.Save(ctx, podclient.Disk(c.podIP))
	})
}

// awaitGuard returns once the agent would turn saving on without the operator. One that has no guard is not waited for.
func (c caller) awaitGuard(ctx context.Context, hold string) error {
	return wait.PollUntilContextCancel(ctx, guardPoll, true, func(ctx context.Context) (bool, error) {
		report, err := podclient.Report(ctx, c.podIP)
		if err != nil {
			return false, err
		}
		return report.Saving == nil || report.Saving.Hold == hold, nil
	})
}

// resume leaves saving off for a backup that is under way, at whose end the agent turns it on.
func (c caller) resume(ctx context.Context) error {
	if report, err := podclient.Report(ctx, c.podIP); err == nil && report.Saving != nil && report.Saving.Backup {
		return nil
	}
	return c.login.Use(ctx, commandTimeout, func(quick context.Context, conn *rcon.Conn) error { return conn.SaveOn(quick) })
}
