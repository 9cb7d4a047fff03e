package kube

import (
	"context"
	"errors"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/rcon"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/podclient"
)

// ErrConsoleOff means that a pod runs without RCON.
var ErrConsoleOff = errors.New("RCON is off")

// Login opens a game's console.
type Login func(context.Context) (*rcon.Conn, error)

// Login uses the password of the revision that a pod runs, which a rotation has yet to reach. The result
// may be called after the reconcile has ended.
func (c *Client) Login(server *v1alpha1.PaperMCServer, revision, podIP string) Login {
	owner := &v1alpha1.PaperMCServer{}
	owner.Namespace, owner.Name = server.Namespace, server.Name
	return func(ctx context.Context) (*rcon.Conn, error) {
		running, err := c.Revision(ctx, owner, revision)
		if err != nil {
			return nil, err
		}
		if running.RCONPort == 0 {
			return nil, ErrConsoleOff
		}
		return podclient.Console(ctx, podIP, running.RCONPort, running.Password())
	}
}

// Use logs in and uses the console, within a time. Use may outlast that with another context.
func (login Login) Use(ctx context.Context, limit time.Duration, use func(quick context.Context, conn *rcon.Conn) error) error {
	quick, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	conn, err := login(quick)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	return use(quick, conn)
}
