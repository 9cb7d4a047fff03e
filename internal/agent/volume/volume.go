// Package volume reads and writes a server's volume. Plugins can put anything there, so reads are bounded,
// follow no link out of it and never wait on a special file. Writes are atomic.
package volume

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
)

// maxEntries bounds a folder's listing.
const maxEntries = 20_000

// Volume is safe for concurrent use.
type Volume struct {
	fs FileSystem

	mu sync.Mutex
	// dirty holds the folders that changed since the last Sync.
	dirty map[string]bool
}

// New returns the volume on a file system.
func New(fileSystem FileSystem) *Volume {
	return &Volume{fs: fileSystem, dirty: make(map[string]bool)}
}

// Lstat describes a name without following it.
func (v *Volume) Lstat(name string) (fs.FileInfo, error) { return v.fs.Lstat(name) }

// Space returns the volume's room.
func (v *Volume) Space() (Space, error) { return v.fs.Space() }

// Open opens a regular file for reading.
func (v *Volume) Open(name string) (File, fs.FileInfo, error) {
	return v.openRegular(name, os.O_RDONLY)
}

func (v *Volume) openRegular(name string, flag int) (File, fs.FileInfo, error) {
	file, err := v.fs.OpenFile(name, flag, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file: remove it", name)
	}
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

// Read returns a regular file of at most limit bytes.
func (v *Volume) Read(name string, limit int64) ([]byte, error) {
	file, info, err := v.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info.Size() > limit {
		return nil, fmt.Errorf("%s has %d bytes, and the limit is %d", name, info.Size(), limit)
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return data, nil
}

// List returns the sorted names in a folder that end in suffix. A missing folder is empty.
func (v *Volume) List(dir, suffix string) ([]string, error) {
	folder, err := v.fs.OpenFile(dir, os.O_RDONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	names, err := folder.Readdirnames(maxEntries + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(names) > maxEntries {
		return nil, fmt.Errorf("%s has more than %d entries: remove some", dir, maxEntries)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, suffix) })
	slices.Sort(names)
	return names, nil
}
