package volume

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"mc.k8s.lex.la/minecraft-operator/internal/handover"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/properties"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/world"
)

// ErrWorldLocked means that another process has the world open.
var ErrWorldLocked = errors.New("another server has the world open")

// WorldDir returns the folder of the world that a server.properties names.
func WorldDir(serverProperties []byte) (string, error) {
	values, err := properties.Parse(serverProperties)
	if err != nil {
		return "", fmt.Errorf("%s: %w", Properties, err)
	}
	name, set := values["level-name"]
	if !set {
		return "world", nil
	}
	return LevelDir(name)
}

// LevelDir returns the folder that a value of level-name stands for.
func LevelDir(name string) (string, error) {
	dir := path.Clean(strings.TrimPrefix(name, handover.DataDir+"/"))
	if !filepath.IsLocal(dir) {
		return "", fmt.Errorf("level-name %.100q is outside the volume: name a folder inside it", name)
	}
	return dir, nil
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
	return "", failure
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
