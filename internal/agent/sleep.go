package agent

import (
	"context"
	"net"
	"os"

	"golang.org/x/net/netutil"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/sleeper"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// Sleep answers on the game's port, at every address, until the context ends.
func (p Pod) Sleep(ctx context.Context) error {
	_, port, err := net.SplitHostPort(p.Game)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", ":"+port)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	asleep := sleeper.New(os.Getenv(agentapi.MOTDVariable))
	go asleep.Serve(netutil.LimitListener(listener, maxConnections))
	return p.listen(ctx, asleep.Routes())
}
