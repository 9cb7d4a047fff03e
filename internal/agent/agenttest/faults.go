package agenttest

import (
	"io/fs"
	"os"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
)

// Faults is a file system whose operations can be watched and made to fail. It skips the wait of a sync.
type Faults struct {
	volume.FileSystem
	// Before, if set, is asked before each operation: open, create, write, chmod, sync, lstat, mkdir, link,
	// rename or remove. The name of a link or a rename is its target. A write that fails writes half.
	Before func(op, name string) error
	// Room, if set, replaces the real free space.
	Room func() volume.Space
}

// Volume opens a folder with these faults.
func (f Faults) Volume(t testing.TB, dir string) *volume.Volume {
	t.Helper()
	var err error
	f.FileSystem, err = volume.Dir(dir)
	Must(t, err)
	t.Cleanup(func() { _ = f.Close() })
	return volume.New(f)
}

func (f Faults) do(op, name string, act func() error) error {
	if f.Before != nil {
		if err := f.Before(op, name); err != nil {
			return &fs.PathError{Op: op, Path: name, Err: err}
		}
	}
	return act()
}

// OpenFile implements volume.FileSystem.
func (f Faults) OpenFile(name string, flag int, perm fs.FileMode) (volume.File, error) {
	op := "open"
	if flag&os.O_CREATE != 0 {
		op = "create"
	}
	file := faultyFile{faults: f, name: name}
	err := f.do(op, name, func() (err error) {
		file.File, err = f.FileSystem.OpenFile(name, flag, perm)
		return err
	})
	return file, err
}

// Lstat implements volume.FileSystem.
func (f Faults) Lstat(name string) (info fs.FileInfo, err error) {
	err = f.do("lstat", name, func() (err error) {
		info, err = f.FileSystem.Lstat(name)
		return err
	})
	return info, err
}

// MkdirAll implements volume.FileSystem.
func (f Faults) MkdirAll(name string, perm fs.FileMode) error {
	return f.do("mkdir", name, func() error { return f.FileSystem.MkdirAll(name, perm) })
}

// Link implements volume.FileSystem.
func (f Faults) Link(from, to string) error {
	return f.do("link", to, func() error { return f.FileSystem.Link(from, to) })
}

// Rename implements volume.FileSystem.
func (f Faults) Rename(from, to string) error {
	return f.do("rename", to, func() error { return f.FileSystem.Rename(from, to) })
}

// Remove implements volume.FileSystem.
func (f Faults) Remove(name string) error {
	return f.do("remove", name, func() error { return f.FileSystem.Remove(name) })
}

// Space implements volume.FileSystem.
func (f Faults) Space() (volume.Space, error) {
	if f.Room != nil {
		return f.Room(), nil
	}
	return volume.Space{Free: 1 << 40, Total: 1 << 40}, nil
}

type faultyFile struct {
	volume.File
	faults Faults
	name   string
}

func (f faultyFile) Write(p []byte) (int, error) {
	if err := f.faults.do("write", f.name, func() error { return nil }); err != nil {
		n, _ := f.File.Write(p[:len(p)/2])
		return n, err
	}
	return f.File.Write(p)
}

func (f faultyFile) Chmod(mode fs.FileMode) error {
	return f.faults.do("chmod", f.name, func() error { return f.File.Chmod(mode) })
}

func (f faultyFile) Sync() error {
	return f.faults.do("sync", f.name, func() error { return nil })
}
