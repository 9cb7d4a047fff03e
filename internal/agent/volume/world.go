package volume

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/config"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/properties"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/world"
)

var (
	// ErrWorldLocked means that another process has the world open.
	ErrWorldLocked = errors.New("another server has the world open")
	// ErrNoLevel means that a world's folder has chunks, and nothing that says which Minecraft wrote them.
	ErrNoLevel = errors.New("has regions but no level.dat")
)

// Layout is where the game finds things.
type Layout struct {
	// World is the main world's folder.
	World string
	// Update is the folder whose jars replace those in PluginsDir, or empty if there is none.
	Update string
}

// LayoutOf follows a server.properties and a bukkit.yml, where a spec does not overrule them.
func LayoutOf(serverProperties, bukkitFile []byte, spec agentapi.Location) (Layout, error) {
	values, err := properties.Parse(serverProperties)
	if err != nil {
		return Layout{}, fmt.Errorf("%s: %w", Properties, err)
	}
	bukkit, layout := config.ParseBukkit(bukkitFile), Layout{Update: UpdateDir}
	if folder := bukkit.UpdateFolder; folder != nil {
		if layout.Update = path.Join(PluginsDir, *folder); layout.Update == PluginsDir || !filepath.IsLocal(layout.Update) {
			layout.Update = ""
		}
	}
	container, name := cmp.Or(spec.Container, bukkit.WorldContainer, new("")), cmp.Or(spec.LevelName, new(values["level-name"]))
	layout.World, err = world.Dir(agentapi.DataDir, *container, *name)
	return layout, err
}

// Layout is LayoutOf the volume's own files.
func (v *Volume) Layout(spec agentapi.Location) (Layout, error) {
	serverProperties, err := v.Read(Properties, MaxProperties)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Layout{}, err
	}
	// Paper starts without a bukkit.yml that it cannot read.
	bukkitFile, _ := v.Read(config.BukkitFile, config.MaxSize)
	return LayoutOf(serverProperties, bukkitFile, spec)
}

// WorldVersion returns the Minecraft version that last opened a world, or "" if there is no world.
// Like the game, it falls back on level.dat_old.
func (v *Volume) WorldVersion(dir string) (string, error) {
	var failure error
	for _, name := range []string{path.Join(dir, "level.dat"), path.Join(dir, "level.dat_old")} {
		minecraft, err := v.levelVersion(name)
		if err == nil {
			return minecraft, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			failure = cmp.Or(failure, fmt.Errorf("reading %s: %w", name, err))
		}
	}
	if failure == nil && v.hasRegions(dir) {
		failure = fmt.Errorf("%s %w", dir, ErrNoLevel)
	}
	return "", failure
}

func (v *Volume) hasRegions(dir string) bool {
	return slices.ContainsFunc([]string{"region", "dimensions/minecraft/overworld/region"}, func(folder string) bool {
		regions, _ := v.List(path.Join(dir, folder), ".mca")
		return len(regions) > 0
	})
}

func (v *Volume) levelVersion(name string) (string, error) {
	file, _, err := v.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	return world.ReadVersion(file)
}

// LockWorld takes the record lock that Java takes on a world's session.lock, until unlock is called.
// A world without that file is open in no server, and is left without it.
func (v *Volume) LockWorld(dir string) (unlock func(), err error) {
	file, _, err := v.openRegular(path.Join(dir, SessionLock), os.O_WRONLY)
	if errors.Is(err, fs.ErrNotExist) {
		return func() {}, nil
	}
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = file.Close() }
	err = unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK})
	if err == nil {
		return unlock, nil
	}
	unlock()
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
		return nil, fmt.Errorf("%w (%s/%s): stop it first", ErrWorldLocked, dir, SessionLock)
	}
	return nil, fmt.Errorf("locking %s/%s: %w", dir, SessionLock, err)
}
