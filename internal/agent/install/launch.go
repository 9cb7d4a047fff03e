package install

import (
	"context"
	"fmt"
	"io/fs"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/jarstore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// PrepareLaunch runs before each start of the game, since the kubelet restarts that without the installer.
// It puts the jars of the lock in a folder back, and refuses a world that has been replaced. It has no
// credentials, and leaves the server's configuration alone.
func PrepareLaunch(ctx context.Context, v *volume.Volume, lockDir fs.FS) error {
	target, err := readLock(lockDir)
	if err != nil {
		return fmt.Errorf("reading the lock: %w", err)
	}
	job, err := newInstallation(v, target)
	if err != nil {
		return err
	}
	if job.layout, err = v.Layout(agentapi.Location{}); err != nil {
		return err
	}
	unlock, err := v.LockWorld(job.layout.World)
	if err != nil {
		return err
	}
	defer unlock()
	if err := job.admitLaunch(); err != nil {
		return err
	}
	// The sidecar may be staging, so nothing is tidied here.
	jars := jarstore.New(v, agentapi.Access{}, 0)
	defer jars.Close()
	if job.pending, err = job.gatherFrom(ctx, jars); err != nil {
		return fmt.Errorf("a jar has changed since the pod started, and only a new pod can fetch it: %w", err)
	}
	if job.retired, err = job.planRetirements(); err != nil {
		return err
	}
	if err := job.swapJars(); err != nil {
		return err
	}
	if err := record(v, volume.InstalledLock, target.encoded); err != nil {
		return err
	}
	return job.recordWorld()
}

// admitLaunch lets through the upgrade that the installer has permitted, and no other.
func (job *installation) admitLaunch() error {
	found, err := job.readWorld(agentapi.Expected{})
	if err != nil {
		return err
	}
	if found.lost != "" {
		return missingWorld(found.lost)
	}
	job.world = found.WorldRecord
	upgrade, err := job.isUpgrade(found.Version())
	switch {
	case err != nil || !upgrade:
		return err
	case found.Permitted != job.target.lock.Minecraft:
		return job.olderWorld(found.Version())
	}
	job.world.Opened = found.Permitted
	return nil
}
