package jar

import (
	"fmt"
	"io"
	"io/fs"
)

// ReadEntry returns a file of at most limit bytes from a jar, or fs.ErrNotExist.
func ReadEntry(r io.ReaderAt, size int64, name string, limit int) ([]byte, error) {
	archive, err := openArchive(r, size)
	if err != nil {
		return nil, err
	}
	entry := find(archive, name)
	if entry == nil {
		return nil, fs.ErrNotExist
	}
	content, err := head(entry, int64(limit)+1)
	if len(content) > limit {
		return nil, fmt.Errorf("%s is over the limit of %d bytes", name, limit)
	}
	return content, err
}
