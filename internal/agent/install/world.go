package install

import (
	"errors"
	"fmt"
	"log/slog"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/store"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/version"
)

// claimWorld locks the world that the server will open and checks its version. If level-name changes, it
// also locks the old world, which a server that is still running would have open.
func (job *installation) claimWorld() (unlock func(), err error) {
	properties := job.config.files[volume.Properties]
	dir, err := volume.WorldDir(properties.wanted)
	if err != nil {
		return nil, err
	}
	unlockOld := func() {}
	if old, err := volume.WorldDir(properties.current); err == nil && old != dir {
		if unlockOld, err = job.volume.LockWorld(old); err != nil {
			return nil, err
		}
	}
	unlockNew, err := job.volume.LockWorld(dir)
	if err != nil {
		unlockOld()
		return nil, err
	}
	unlock = func() { unlockNew(); unlockOld() }
	if err := job.checkWorld(dir); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func (job *installation) checkWorld(dir string) error {
	wanted := job.target.lock.Minecraft
	found, err := job.volume.WorldVersion(dir)
	if err != nil {
		if job.installed == nil {
			return fmt.Errorf("%w; without the world's version, Minecraft %s could be a downgrade: restore that file from a backup", err, wanted)
		}
		slog.Warn("Taking the world's version from the installed lock", "error", err)
		found = job.installed.Minecraft
	}
	if found == "" || found == wanted {
		return nil
	}
	opened, openedErr := version.ParseMinecraft(found)
	opening, openingErr := version.ParseMinecraft(wanted)
	if err := errors.Join(openedErr, openingErr); err != nil {
		return fmt.Errorf("comparing the world's Minecraft %s with %s: %w", found, wanted, err)
	}
	if opened > opening {
		return fmt.Errorf("%w: Minecraft %s has opened %q, and this is %s; set spec.paperVersion to %s or later, or restore a backup",
			store.ErrWorldNewer, found, dir, wanted, found)
	}
	return nil
}
