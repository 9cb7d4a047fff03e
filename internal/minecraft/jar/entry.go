package jar

import (
	"fmt"
	"io"
	"io/fs"
)

// ReadEntry returns a file of at most limit bytes from a jar, or fs.ErrNotExist.
func ReadEntry(r io.ReaderAt, size int64, name string, limit int) ([]byte, error) {
	var i inspection
	defer i.end()
	archive, err := i.open(r, size, directory{})
	if err != nil {
		return nil, err
	}
	entry := archive.find(name)
	if entry == nil {
		return nil, fs.ErrNotExist
	}
	content, err := head(entry, int64(limit)+1)
	if len(content) > limit {
		return nil, fmt.Errorf("%s is over the limit of %d bytes", name, limit)
	}
	return content, err
}
