package volume

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"syscall"

	"golang.org/x/sys/unix"
)

// Entries returns all that is in a folder, in no order. What is missing, or is no folder, has none.
func (v *Volume) Entries(dir string) ([]fs.DirEntry, error) {
	info, err := v.fs.Lstat(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && !info.IsDir() {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	folder, err := v.fs.OpenFile(dir, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	return folder.ReadDir(-1)
}

// MakeFolder makes a folder and those above it.
func (v *Volume) MakeFolder(dir string) error { return v.makeParent(path.Join(dir, "entry")) }

// RemoveAll removes a name with all that is under it.
func (v *Volume) RemoveAll(name string) error {
	// A folder that is about to go could not be synced afterwards.
	if err := v.Sync(); err != nil {
		return err
	}
	return v.fs.RemoveAll(name)
}

// SyncTree makes what another program has written under a folder outlive a power cut.
func (v *Volume) SyncTree(dir string) error {
	entries, err := v.Entries(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := path.Join(dir, entry.Name()); entry.IsDir() {
			err = v.SyncTree(name)
		} else if entry.Type().IsRegular() {
			err = v.syncFile(name)
		}
		if err != nil {
			return err
		}
	}
	v.touch(path.Join(dir, "entry"))
	return v.Sync()
}

func (v *Volume) syncFile(name string) error {
	file, _, err := v.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// LockFile waits until no other process has locked a file, and keeps it locked until unlock is called.
func (v *Volume) LockFile(name string) (unlock func(), err error) {
	file, _, err := v.openRegular(name, os.O_WRONLY)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(file.Fd()), unix.LOCK_EX); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() { _ = file.Close() }, nil
}
