package store

import (
	"context"
	"errors"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/peer"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/console"
)

// ErrConsoleOff means that a pod runs without RCON.
var ErrConsoleOff = errors.New("RCON is off")

// Login opens a game's console.
type Login func(context.Context) (*console.Conn, error)

// Login uses the password of the revision that a pod runs, which a rotation has yet to reach. The result
// may be called after the reconcile has ended.
func (s *Store) Login(server *v1alpha1.PaperMCServer, revision, podIP string) Login {
	owner := &v1alpha1.PaperMCServer{}
	owner.Namespace, owner.Name = server.Namespace, server.Name
	return func(ctx context.Context) (*console.Conn, error) {
		running, err := s.Revision(ctx, owner, revision)
		if err != nil {
			return nil, err
		}
		if running.RCONPort == 0 {
			return nil, ErrConsoleOff
		}
		return peer.Console(ctx, podIP, running.RCONPort, running.Password())
	}
}
