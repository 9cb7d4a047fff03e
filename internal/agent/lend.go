package agent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// Lend copies the agent to where a container of another image can run it.
func (p Pod) Lend(context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return fmt.Errorf("finding the agent: %w", err)
	}
	user := fmt.Sprintf("minecraft:x:%d:%d::/tmp:/bin/sh\n", os.Getuid(), os.Getgid())
	return errors.Join(p.lendFile(self, path.Base(agentapi.LentAgent)), os.WriteFile(filepath.Join(p.LendDir, agentapi.PasswdKey), []byte(user), 0o644))
}

// lendToGame gives the game container what Launch needs. A trial's pod, which is never restarted, has no place for that.
func (p Pod) lendToGame(ctx context.Context) error {
	if _, err := os.Stat(p.LendDir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return errors.Join(p.Lend(ctx), p.lendFile(filepath.Join(p.RevisionDir, agentapi.LockKey), agentapi.LockKey))
}

func (p Pod) lendFile(from, name string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(filepath.Join(p.LendDir, name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o755)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
