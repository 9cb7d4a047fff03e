package agent

import (
	"context"
	"net"
	"os"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/saving"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
)

// BeginBackup saves the world and keeps it still, for a limited time. It runs in the game's container, and Serve keeps that limit.
func (p Pod) BeginBackup(ctx context.Context) error {
	return p.withVolume(func(v *volume.Volume) error { return p.game(v).BeginBackup(ctx) })
}

// EndBackup undoes BeginBackup.
func (p Pod) EndBackup(ctx context.Context) error {
	return p.withVolume(func(v *volume.Volume) error { return p.game(v).EndBackup(ctx) })
}

func (p Pod) game(v *volume.Volume) *saving.Game {
	host, _, _ := net.SplitHostPort(p.Game)
	return &saving.Game{Volume: v, Holds: os.DirFS(p.HoldDir), Host: host}
}
