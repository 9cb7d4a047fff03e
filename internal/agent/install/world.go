package install

import (
	"errors"
	"fmt"
	"log/slog"
	"path"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/jarstore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	gameconfig "mc.k8s.lex.la/minecraft-operator/internal/minecraft/config"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/world"
)

// claimWorld locks the world that the server will open and checks it. If the revision moves the world's
// place, it also locks the old one, which a server that is still running would have open.
func (job *installation) claimWorld(expected agentapi.Expected) (unlock func(), err error) {
	properties := job.config.files[volume.Properties]
	bukkit, err := job.config.load(gameconfig.BukkitFile)
	if err != nil {
		return nil, err
	}
	if job.layout, err = volume.LayoutOf(properties.wanted, bukkit.wanted, agentapi.Location{}); err != nil {
		return nil, err
	}
	unlockOld := func() {}
	if old, err := volume.LayoutOf(properties.current, bukkit.current, agentapi.Location{}); err == nil && old.World != job.layout.World {
		if unlockOld, err = job.volume.LockWorld(old.World); err != nil {
			return nil, err
		}
	}
	unlockNew, err := job.volume.LockWorld(job.layout.World)
	if err != nil {
		unlockOld()
		return nil, err
	}
	unlock = func() { unlockNew(); unlockOld() }
	if err := job.admitWorld(expected); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// admitWorld refuses a world that the lock's Minecraft must not open, and works out what to record of any other.
func (job *installation) admitWorld(expected agentapi.Expected) error {
	found, err := job.readWorld(expected)
	if err != nil {
		return err
	}
	if found.Saved == "" && !expected.AllowNew {
		if err := job.checkNewWorld(found, expected); err != nil {
			return err
		}
	}
	job.world = found.WorldRecord
	job.world.Permitted = ""
	upgrade, err := job.isUpgrade(found.Version())
	if err != nil {
		return err
	}
	if upgrade {
		if !atLeast(found.Version(), expected.Minecraft) {
			return job.olderWorld(found.Version())
		}
		job.world.Permitted = job.target.lock.Minecraft
	}
	return job.checkLayout(found.Saved)
}

// foundWorld is the world in the place where the game will look. Its record is zero if there is none.
type foundWorld struct {
	volume.WorldRecord
	// lost says why there should be one, or is empty.
	lost string
}

func (job *installation) readWorld(expected agentapi.Expected) (foundWorld, error) {
	dir := job.layout.World
	known, recorded := job.volume.ReadWorldRecord()
	saved, err := job.volume.WorldVersion(dir)
	switch noLevel := errors.Is(err, volume.ErrNoLevel); {
	case saved == "" && known.Dir == dir && known.Opened != "":
		// A migration renames the folder, and finishes that by itself if it was interrupted.
		saved = known.Saved
	case noLevel && (job.installed == nil || known.Dir == dir):
		return foundWorld{lost: err.Error()}, nil
	case err == nil && saved == "" && known.Dir == dir:
		return foundWorld{lost: fmt.Sprintf("the world in %q is gone", dir)}, nil
	case err == nil || noLevel:
	case job.installed == nil:
		return foundWorld{}, fmt.Errorf("%w; without the world's version, Minecraft %s could be a downgrade: restore that file from a backup", err, job.target.lock.Minecraft)
	default:
		slog.Warn("Taking the world's version from the installed lock", "error", err)
		saved = job.installed.Minecraft
	}
	found := foundWorld{WorldRecord: known.For(dir, saved)}
	// An agent that kept no record may have started an upgrade that has yet to save.
	if !recorded && saved != "" && job.installed != nil && job.installed.Minecraft == expected.Minecraft && !atLeast(saved, expected.Minecraft) {
		found.Opened = expected.Minecraft
	}
	return found, nil
}

// checkNewWorld keeps the game from making an empty world while the real one is missing or lies elsewhere.
func (job *installation) checkNewWorld(found foundWorld, expected agentapi.Expected) error {
	if found.lost != "" {
		return missingWorld(found.lost)
	}
	if expected.Minecraft != "" && job.installed == nil {
		return missingWorld("the volume is not the one that this server has run on, and has no world")
	}
	for _, other := range job.volume.FindWorlds() {
		// A server that has had a world gets a new one under a new level-name.
		if expected.Minecraft == "" || path.Base(other) == path.Base(job.layout.World) {
			return missingWorld(fmt.Sprintf("there is no world in %q, but one in %.200q", job.layout.World, other))
		}
	}
	return nil
}

func missingWorld(why string) error {
	return &agentapi.Failure{Reason: agentapi.WorldMissing, Message: why}
}

// isUpgrade reports whether the lock's Minecraft is newer than the one that has opened the world, and refuses an older one.
func (job *installation) isUpgrade(opened string) (bool, error) {
	wanted := job.target.lock.Minecraft
	if opened == "" || opened == wanted {
		return false, nil
	}
	from, fromErr := version.ParseMinecraft(opened)
	to, toErr := version.ParseMinecraft(wanted)
	if err := errors.Join(fromErr, toErr); err != nil {
		return false, fmt.Errorf("comparing the world's Minecraft %s with %s: %w", opened, wanted, err)
	}
	if from > to {
		return false, fmt.Errorf("%w: Minecraft %s has opened %q, and this is %s; set spec.paperVersion to %s or later, or restore a backup",
			jarstore.ErrWorldNewer, opened, job.layout.World, wanted, opened)
	}
	return from < to, nil
}

func (job *installation) olderWorld(opened string) error {
	message := fmt.Sprintf("%.200q is a world of Minecraft %s, which %s would upgrade for good", job.layout.World, opened, job.target.lock.Minecraft)
	if mount := job.worldMount(); mount != "" {
		// An inspection reads the claim alone, and would not find this world.
		return fmt.Errorf("%s; %w", message, moveOntoClaim(mount))
	}
	return &agentapi.Failure{Reason: agentapi.WorldOlder, Message: message}
}

// checkLayout refuses what Paper's move to one folder would break, or be started again by.
func (job *installation) checkLayout(saved string) error {
	since := world.OneFolderSince.String()
	if !atLeast(job.target.lock.Minecraft, since) {
		return nil
	}
	if mount := job.worldMount(); mount != "" && saved != "" && !atLeast(saved, since) {
		return fmt.Errorf("from Minecraft %s on, Paper renames the world's folder, which fails across volumes; %w", since, moveOntoClaim(mount))
	}
	for _, file := range job.target.setup.Files {
		if err := world.CheckFile(job.layout.World, path.Clean(file.Path)); err != nil {
			return fmt.Errorf("spec.files %.200q %w", file.Path, err)
		}
	}
	return nil
}

func (job *installation) worldMount() string {
	mounts := job.target.setup.Mounts
	if i := slices.IndexFunc(mounts, func(mount string) bool { return world.SplitBy(job.layout.World, mount) }); i >= 0 {
		return mounts[i]
	}
	return ""
}

func moveOntoClaim(mount string) error {
	return fmt.Errorf("copy %s onto the server's claim, and remove that mount from spec.podTemplate", path.Join(agentapi.DataDir, mount))
}

// recordWorld fails only if the record matters for this start, so that a full volume stops no restart.
func (job *installation) recordWorld() error {
	err := job.volume.WriteWorldRecord(job.world)
	if err != nil && job.world.Permitted == "" {
		slog.Warn("Could not record the world", "error", err)
		return nil
	}
	return err
}

// atLeast is false unless both are versions.
func atLeast(minecraft, floor string) bool {
	have, haveErr := version.ParseMinecraft(minecraft)
	least, leastErr := version.ParseMinecraft(floor)
	return haveErr == nil && leastErr == nil && have >= least
}
