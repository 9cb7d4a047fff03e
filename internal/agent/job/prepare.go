package job

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/restore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/exclude"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/world"
)

// source is a restore point, from which each root's files can be copied to restore.Incoming.
type source interface {
	// minecraft is the version that it was made on, or empty if it does not say.
	minecraft() string
	size(ctx context.Context, root string) (int64, error)
	copy(ctx context.Context, root string) error
}

// prepare changes none of the server's files, which may be in use.
func (r *Run) prepare(ctx context.Context) error {
	if err := restore.Clear(r.Volume, r.Files.Volumes); err != nil {
		return err
	}
	plan := &restore.Plan{ID: r.Prepare.Restore, Files: r.Files, Paths: r.Prepare.Paths}
	var from source
	var err error
	if r.Prepare.From == (agentapi.Selector{}) {
		var snapshot *snapshotSource
		if snapshot, err = r.openSnapshot(plan); err == nil {
			defer snapshot.close()
		}
		from = snapshot
	} else {
		from, err = r.openBackup(ctx, plan)
	}
	if err == nil {
		err = r.checkRequest(plan, from.minecraft())
	}
	if err == nil {
		err = r.fetch(ctx, plan, from)
	}
	if err == nil {
		err = r.checkCopy(plan)
	}
	if err == nil {
		err = plan.Seal(r.Volume)
	}
	if err != nil {
		// The running game may need the room before anybody else comes to tidy up.
		return errors.Join(err, restore.Clear(r.Volume, r.Files.Volumes))
	}
	return nil
}

// checkRequest refuses what is wrong before anything is copied.
func (r *Run) checkRequest(plan *restore.Plan, madeOn string) error {
	layout, _ := r.Volume.Layout(agentapi.Location{})
	if r.Prepare.Fill {
		if present, _ := r.Volume.WorldVersion(layout.World); present != "" {
			return unusable("The claim holds a world, and storage.fromBackup overwrites nothing: remove that field, or delete the claim.")
		}
		return nil
	}
	if madeOn == "" {
		return unusable("The restore point does not say which Paper build and plugins it ran on, so it cannot replace a server's files: restore it into a new server.")
	}
	from, fromErr := version.ParseMinecraft(madeOn)
	present, presentErr := version.ParseMinecraft(r.Prepare.Minecraft)
	for _, name := range plan.Paths {
		overlaps := func(dir string) bool { return restore.Within(name, dir) || restore.Within(dir, name) }
		switch {
		case exclude.Matches(r.Files.Exclude, name):
			return unusable("backup.exclude leaves out %.200q, so its present state could not be kept: take it out of there first.", name)
		case fromErr != nil || presentErr != nil:
			return unusable("The server has no world that %.200q could be restored into: restore the whole point, without paths.", name)
		case from > present:
			return unusable("The restore point is of Minecraft %s, and its files would damage a server on %s: restore the whole point, without paths.", from, present)
		case from < present && slices.ContainsFunc(world.Folders(layout.World), overlaps):
			return unusable("%.200q is part of a world of Minecraft %s, which has been upgraded to %s since: restore the whole point, without paths.", name, from, present)
		}
	}
	return r.checkMovable(plan)
}

// checkMovable finds now what would stop the renaming half-way: a folder can move only if it may be written to.
func (r *Run) checkMovable(plan *restore.Plan) error {
	for _, root := range plan.Roots() {
		units, err := plan.Units(r.Volume, ".", root)
		if err != nil {
			return err
		}
		for _, name := range units {
			if info, err := r.Volume.Lstat(name); err != nil || !info.IsDir() {
				name = path.Dir(name)
			}
			if err := unix.Access(filepath.Join(r.DataDir, name), unix.W_OK); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return unusable("The folder %.200q cannot be replaced (%v): correct its owner or mode.", name, err)
			}
		}
	}
	return nil
}

func (r *Run) fetch(ctx context.Context, plan *restore.Plan, from source) error {
	for _, root := range plan.Roots() {
		if err := r.Volume.MakeFolder(restore.Incoming(root)); err != nil {
			return err
		}
		size, err := from.size(ctx, root)
		if err == nil {
			err = r.checkRoom(root, size)
		}
		if err == nil {
			err = from.copy(ctx, root)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) checkRoom(root string, size int64) error {
	files, err := volume.Subfolder(r.DataDir, root)
	if err != nil {
		return err
	}
	defer func() { _ = files.Close() }()
	space, err := files.Space()
	if err != nil || space.Total == 0 || size <= space.Free-space.Reserve() {
		return err
	}
	const mebibyte = 1 << 20
	where, remedy := "The server's volume", "raise storage.size"
	if root != "." {
		where, remedy = fmt.Sprintf("The volume at %.200q", root), "make it larger"
	}
	return &agentapi.Failure{Reason: agentapi.NoRoom, Message: fmt.Sprintf(
		"%s has %d MiB to spare, and the restore needs %d MiB beside the present files, so nothing was replaced: %s, or restore into a new server.",
		where, max(space.Free-space.Reserve(), 0)/mebibyte, size/mebibyte+1, remedy)}
}

// checkCopy refuses now what the installer would refuse only after the server has stopped.
func (r *Run) checkCopy(plan *restore.Plan) error {
	for _, name := range plan.Paths {
		if _, err := r.Volume.Lstat(path.Join(restore.Incoming(plan.RootOf(name)), name)); err != nil {
			return unusable("The restore point has no %.200q: check its spelling and its case, or choose another point.", name)
		}
	}
	if len(plan.Paths) > 0 {
		return nil
	}
	var layout volume.Layout
	var encoded []byte
	var minecraft string
	err := r.inIncoming(".", func(copied *volume.Volume) (err error) {
		_, encoded = copied.ReadLock(volume.InstalledLock)
		layout, err = copied.Layout(agentapi.Location{})
		return err
	})
	if err == nil {
		err = r.inIncoming(plan.RootOf(layout.World), func(copied *volume.Volume) (err error) {
			minecraft, err = copied.WorldVersion(layout.World)
			return err
		})
	}
	saved, versionErr := version.ParseMinecraft(minecraft)
	switch {
	case r.Prepare.Fill && minecraft == "":
		return nil // The inspection that follows can say where else a world is.
	case err != nil || versionErr != nil:
		return unusable("The restore point has no world that can be read in %.200q: choose another point.", layout.World)
	case encoded == nil && !r.Prepare.Fill:
		return unusable("The restore point lacks %s, and so cannot replace a server's files: restore it into a new server.", volume.InstalledLock)
	case saved >= world.OneFolderSince:
		plan.Obsolete = world.Folders(layout.World)[1:]
	}
	r.tell(func(report *agentapi.JobReport) { report.Lock, report.Minecraft = string(encoded), saved.String() })
	return nil
}

func (r *Run) inIncoming(root string, read func(*volume.Volume) error) error {
	files, err := volume.Subfolder(r.DataDir, restore.Incoming(root))
	if err != nil {
		return err
	}
	defer func() { _ = files.Close() }()
	return read(volume.New(files))
}
