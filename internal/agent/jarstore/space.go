package jarstore

import (
	"fmt"
	"syscall"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
)

// stride is how much a download writes between syncs.
const stride = 4 << 20

// Fits returns an error that is ENOSPC unless size more bytes leave the reserve free.
func (s *Store) Fits(size int64) error {
	space, err := s.volume.Space()
	if err != nil {
		return err
	}
	if space.Total > 0 && space.Free-s.reserve < size {
		return fmt.Errorf("%w for %d MiB more, with %d MiB kept free for the world", syscall.ENOSPC, mebibytes(size), mebibytes(s.reserve))
	}
	return nil
}

func mebibytes(size int64) int64 { return (size + 1<<20 - 1) >> 20 }

// guardedWriter stops before the reserve, even if the size is unknown or the world grows meanwhile.
type guardedWriter struct {
	file     volume.File
	store    *Store
	unsynced int
}

func (w *guardedWriter) Write(p []byte) (int, error) {
	// Unwritten pages count against the container's memory, and some file systems charge for space only as they write.
	if w.unsynced += len(p); w.unsynced > stride {
		w.unsynced = 0
		if err := w.file.Sync(); err != nil {
			return 0, err
		}
	}
	if err := w.store.Fits(int64(len(p))); err != nil {
		return 0, err
	}
	return w.file.Write(p)
}
