package snapshot

import (
	"context"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/rcon"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/podclient"
)

// question is something slow that is wanted of a pod. Each is safe to repeat.
type question struct {
	kind questionKind
	// id tells one occasion for asking from the next.
	id string
	// hold is what the agent must have seen before askQuiet turns saving off.
	hold string
}

type questionKind string

const (
	askQuiet  questionKind = "quiet" // save-off, then save-all flush
	askResume questionKind = "resume"
)

type answer struct {
	to  string
	err error
}

const (
	// commandTimeout tells a silent console from a working one. A save alone may take longer.
	commandTimeout = 10 * time.Second
	guardPoll      = 250 * time.Millisecond
)

// interview puts questions to one pod. The attempt's deadline ends a question that takes too long.
type interview struct {
	podIP string
	login kube.Login
}

func (i interview) ask(ctx context.Context, asked question) answer {
	if asked.kind == askResume {
		return answer{asked.id, i.resume(ctx)}
	}
	return answer{asked.id, i.quieten(ctx, asked.hold)}
}

func (i interview) quieten(ctx context.Context, hold string) error {
	if err := i.awaitGuard(ctx, hold); err != nil {
		return err
	}
	return i.login.Use(ctx, commandTimeout, func(quick context.Context, conn *rcon.Conn) error {
		if err := conn.SaveOff(quick); err != nil {
			return err
		}
		return conn.Save(ctx, podclient.Disk(i.podIP))
	})
}

// awaitGuard returns once the agent would turn saving on without the operator. One that has no guard is not waited for.
func (i interview) awaitGuard(ctx context.Context, hold string) error {
	for {
		report, err := podclient.Report(ctx, i.podIP)
		if err != nil || report.Saving == nil || report.Saving.Hold == hold {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(guardPoll):
		}
	}
}

// resume leaves saving off for a backup that is under way, at whose end the agent turns it on.
func (i interview) resume(ctx context.Context) error {
	if report, err := podclient.Report(ctx, i.podIP); err == nil && report.Saving != nil && report.Saving.Backup {
		return nil
	}
	return i.login.Use(ctx, commandTimeout, func(quick context.Context, conn *rcon.Conn) error { return conn.SaveOn(quick) })
}
