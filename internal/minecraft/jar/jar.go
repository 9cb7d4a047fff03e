// Package jar reads what a plugin's jar says about itself, the way Paper does.
package jar

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// Limits, all far above what real plugins need.
const (
	MaxSize           = 512 << 20
	MaxDirectorySize  = 16 << 20
	MaxDescriptorSize = 1 << 20
	MaxDepth          = 64
	MaxAliases        = 1000
	// MaxNames limits each list of dependencies or provided names.
	MaxNames = 256
	// MaxTextLength limits a name or a version.
	MaxTextLength = 200
)

const (
	bukkitDescriptor = "plugin.yml"
	paperDescriptor  = "paper-plugin.yml"
)

// ErrNotPlugin is wrapped by every error that is about the jar's content.
var ErrNotPlugin = errors.New("not a Paper plugin")

// ErrNotArchive is wrapped as well if the bytes are no zip at all, as with a download that was cut off.
var ErrNotArchive = errors.New("it is not a jar")

var errNoDescriptor = errors.New("it has no plugin.yml or paper-plugin.yml at its root")

func notPlugin(cause error) error { return fmt.Errorf("%w: %w", ErrNotPlugin, cause) }

// ReadFile is Read for a file on disk.
func ReadFile(path string) (release.Jar, error) {
	file, err := os.Open(path)
	if err != nil {
		return release.Jar{}, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return release.Jar{}, err
	}
	return Read(file, info.Size())
}

// Read returns a jar's descriptor and the Java version of its main class.
func Read(r io.ReaderAt, size int64) (release.Jar, error) {
	archive, err := openArchive(r, size)
	if err != nil {
		return release.Jar{}, notPlugin(err)
	}
	facts, err := describe(archive)
	if err != nil {
		return release.Jar{}, notPlugin(err)
	}
	return facts, nil
}

func describe(archive *zip.Reader) (release.Jar, error) {
	// Paper ignores plugin.yml beside a paper-plugin.yml, even an invalid one.
	entry := find(archive, paperDescriptor)
	if entry == nil {
		entry = find(archive, bukkitDescriptor)
	}
	if entry == nil {
		return release.Jar{}, errNoDescriptor
	}
	text, err := head(entry, MaxDescriptorSize+1)
	if err != nil {
		return release.Jar{}, fmt.Errorf("%s: %w", entry.Name, err)
	}
	facts, main, err := parseDescriptor(text, entry.Name == paperDescriptor)
	if err != nil {
		return release.Jar{}, fmt.Errorf("%s: %w", entry.Name, err)
	}
	facts.Java, err = readMainClass(archive, main)
	return facts, err
}

var errDirectoryTooLarge = fmt.Errorf("its list of entries is over the limit of %d MiB", MaxDirectorySize>>20)

func openArchive(r io.ReaderAt, size int64) (*zip.Reader, error) {
	if size > MaxSize {
		return nil, fmt.Errorf("it is over the limit of %d MiB", MaxSize>>20)
	}
	// The zip reader holds the whole directory in memory, so that much is rationed.
	rationed := &rationedReader{r, MaxDirectorySize}
	archive, err := zip.NewReader(rationed, size)
	if errors.Is(err, errDirectoryTooLarge) {
		return nil, errDirectoryTooLarge
	} else if err != nil {
		return nil, ErrNotArchive
	}
	rationed.left = math.MaxInt64
	return archive, nil
}

type rationedReader struct {
	source io.ReaderAt
	left   int64
}

func (r *rationedReader) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, errDirectoryTooLarge
	}
	return r.source.ReadAt(p, offset)
}

// find returns the last entry of a name, as Java does.
func find(archive *zip.Reader, name string) *zip.File {
	for _, entry := range slices.Backward(archive.File) {
		if entry.Name == name {
			return entry
		}
	}
	return nil
}

func head(entry *zip.File, limit int64) ([]byte, error) {
	content, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = content.Close() }()
	return io.ReadAll(io.LimitReader(content, limit))
}
