package volume

import (
	"io"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// FileSystem is every operation that the agent performs on a volume. No name leads out of it.
type FileSystem interface {
	OpenFile(name string, flag int, perm fs.FileMode) (File, error)
	Lstat(name string) (fs.FileInfo, error)
	MkdirAll(name string, perm fs.FileMode) error
	Link(from, to string) error
	Rename(from, to string) error
	Remove(name string) error
	RemoveAll(name string) error
	Space() (Space, error)
	Close() error
}

// File is an open file or folder.
type File interface {
	io.ReadWriteCloser
	io.ReaderAt
	Stat() (fs.FileInfo, error)
	Readdirnames(n int) ([]string, error)
	ReadDir(n int) ([]fs.DirEntry, error)
	Chmod(mode fs.FileMode) error
	Sync() error
	Fd() uintptr
}

// Space is a volume's room in bytes. Total is 0 if the file system does not say.
type Space struct {
	Free, Total int64
}

// Reserve is the room that downloads and restores leave free for the running world: a twentieth, up to 512 MiB.
func (s Space) Reserve() int64 { return min(s.Total/20, 512<<20) }

// Dir returns the file system under a folder.
func Dir(dir string) (FileSystem, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return rootFS{root}, nil
}

// Subfolder returns the file system under a folder inside dir, which no link may lead out of.
func Subfolder(dir, name string) (FileSystem, error) {
	top, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = top.Close() }()
	root, err := top.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	return rootFS{root}, nil
}

type rootFS struct{ *os.Root }

func (r rootFS) OpenFile(name string, flag int, perm fs.FileMode) (File, error) {
	// Without O_NONBLOCK, opening a FIFO waits for its other end.
	file, err := r.Root.OpenFile(name, flag|unix.O_NONBLOCK, perm)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (r rootFS) Space() (Space, error) {
	var stat unix.Statfs_t
	if err := unix.Statfs(r.Name(), &stat); err != nil {
		return Space{}, err
	}
	bytes := func(blocks uint64) int64 { return int64(min(float64(blocks)*float64(stat.Bsize), 1<<62)) }
	if stat.Files > 0 && stat.Ffree == 0 {
		stat.Bavail = 0 // With no inode left, no file can be made.
	}
	return Space{Free: bytes(stat.Bavail), Total: bytes(stat.Blocks)}, nil
}
