package url

import (
	"fmt"
	"io"

	"golang.org/x/sync/semaphore"

	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

const (
	// ownRoom is what each download may take on disk, and sharedRoom what all of them together may take beyond that.
	ownRoom    = 128 << 20
	sharedRoom = fetch.MaxFileSize
)

var errNoSharedRoom = fmt.Errorf("%w: other downloads of over %d MiB have taken the room for such files; this one will be tried again",
	fetch.ErrUnavailable, ownRoom>>20)

// rationedFile fails rather than waits for room: downloads that waited for each other would never end.
type rationedFile struct {
	file   io.Writer
	shared *semaphore.Weighted
	// own is the room that is left to the file, and borrowed what it has of the shared room.
	own, borrowed int64
}

func (f *rationedFile) Write(p []byte) (int, error) {
	if beyond := int64(len(p)) - f.own; beyond > 0 {
		if !f.shared.TryAcquire(beyond) {
			return 0, errNoSharedRoom
		}
		f.own, f.borrowed = f.own+beyond, f.borrowed+beyond
	}
	f.own -= int64(len(p))
	return f.file.Write(p)
}

func (f *rationedFile) release() { f.shared.Release(f.borrowed) }
