// Package url reads the jar behind an address. It is the source of that name, and the last step of every other.
package url

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/fetch"
	"mc.k8s.lex.la/minecraft-operator/internal/fetch/memo"
	"mc.k8s.lex.la/minecraft-operator/internal/handover"
	"mc.k8s.lex.la/minecraft-operator/internal/jar"
	"mc.k8s.lex.la/minecraft-operator/internal/release"
)

const (
	rememberedFiles = 2048
	// parallelDownloads bounds the temporary files on disk.
	parallelDownloads = 8
)

// Content is what an address serves.
type Content struct {
	// File has its hash and size filled in, if it is a plugin.
	File release.File
	// Jar is nil if Problem is set.
	Jar     *release.Jar
	Problem string
	// NoFile means that a web page or an empty body came instead of a file.
	NoFile bool
	// Mismatch means that what came has another hash or size than expected.
	Mismatch bool
	// OtherArchive means that the file came whole, and is something other than a plugin.
	OtherArchive bool
}

// Reader downloads jars, and remembers what they held so that an unchanged one is not downloaded again.
type Reader struct {
	http  *fetch.Client
	known *memo.Cache[key, remembered]
	slots chan struct{}
}

type key struct {
	file       release.File
	credential [sha256.Size]byte
}

type remembered struct {
	content   Content
	validator fetch.Validator
}

// NewReader returns a Reader that is safe for concurrent use.
func NewReader(http *fetch.Client) *Reader {
	return &Reader{http, memo.New[key, remembered](rememberedFiles), make(chan struct{}, parallelDownloads)}
}

// Read says what a file holds. A wrong hash or an oversized file is a Problem; an error means that it could not be had.
func (r *Reader) Read(ctx context.Context, file release.File, credential handover.Credential) (Content, error) {
	id := key{file, sha256.Sum256([]byte(credential.Authorization))}
	before, found := r.known.Get(id)
	if found && file.Hash != "" {
		return before.content, nil
	}
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return Content{}, ctx.Err()
	}
	temporary, err := os.CreateTemp("", "plugin-*.part")
	if err != nil {
		return Content{}, fmt.Errorf("no room to inspect a jar; TMPDIR must be writable: %w", err)
	}
	defer func() { _, _ = temporary.Close(), os.Remove(temporary.Name()) }()

	got, err := r.http.DownloadIfChanged(ctx, file, credential, before.validator, temporary)
	switch {
	case errors.Is(err, fetch.ErrMismatch):
		return Content{File: file, Problem: err.Error(), NoFile: isNoFile(temporary), Mismatch: true}, nil
	case errors.Is(err, fetch.ErrTooLarge):
		return Content{File: file, Problem: err.Error()}, nil
	case err != nil:
		return Content{}, err
	case got.Unchanged:
		return before.content, nil
	}
	content := examine(temporary, file, got)
	r.known.Put(id, remembered{content, got.Validator}, 1)
	return content, nil
}

func examine(downloaded *os.File, file release.File, got fetch.Downloaded) Content {
	facts, err := jar.Read(downloaded, got.Size)
	switch {
	case err == nil:
		file.Hash, file.Size = got.Hash, got.Size
		return Content{File: file, Jar: &facts}
	case got.Size == 0:
		return Content{File: file, Problem: fetch.Redact(file.URL) + " is empty", NoFile: true}
	case isNoFile(downloaded):
		problem := fetch.Redact(file.URL) + " is a web page, not a jar; use another source, or type url with the jar's own address"
		return Content{File: file, Problem: problem, NoFile: true}
	}
	return Content{File: file, Problem: "its file is " + err.Error(), OtherArchive: true}
}

func isNoFile(downloaded *os.File) bool {
	start := make([]byte, 256)
	n, _ := downloaded.ReadAt(start, 0)
	return n == 0 || bytes.HasPrefix(bytes.TrimLeft(start[:n], "\uFEFF \t\r\n"), []byte("<"))
}

// Project returns the one release at ref's address, already read. Its identity is its hash, and it has no date.
func (r *Reader) Project(ctx context.Context, ref release.Ref, checksum string, credential handover.Credential) (release.Project, error) {
	content, err := r.Read(ctx, release.File{URL: ref.Project, Hash: strings.ToLower(checksum)}, credential)
	if errors.Is(err, fetch.ErrRefused) {
		content.Problem = err.Error()
	} else if err != nil {
		return release.Project{}, err
	}
	name := fetch.Redact(ref.Project)
	only := release.Release{ID: name, Name: name[strings.LastIndex(name, "/")+1:], NotInstallable: content.Problem}
	if content.Jar != nil {
		only = release.Release{ID: content.File.Hash, Name: content.Jar.Version, File: content.File, Jar: content.Jar}
		name = content.Jar.Name
	}
	return release.Project{Ref: ref, Name: name, Releases: []release.Release{only}}, nil
}
