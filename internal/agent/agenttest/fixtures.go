// Package agenttest builds the volumes, repositories and faults that the agent's tests share.
package agenttest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// Must ends a test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits for a condition.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Zip returns an archive with one entry. Like the other builders it writes to memory, which cannot fail.
func Zip(name, content string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	entry, _ := archive.CreateHeader(&zip.FileHeader{Name: name})
	_, _ = entry.Write([]byte(content))
	_ = archive.Close()
	return out.String()
}

// PluginJar returns a plugin's jar.
func PluginJar(name, version string) string {
	return Zip("plugin.yml", fmt.Sprintf("name: %s\nversion: '%s'\nmain: example.Main\n", name, version))
}

// LevelDat returns the level.dat of a Minecraft version.
func LevelDat(minecraft string) string {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, _ = fmt.Fprintf(packer, "\n\x00\x00\n\x00\x04Data\n\x00\x07Version\x08\x00\x04Name\x00%c%s\x00\x00\x00", len(minecraft), minecraft)
	_ = packer.Close()
	return out.String()
}

// Repository serves files on the loopback interface.
type Repository struct {
	*httptest.Server
	// Requests counts requests.
	Requests atomic.Int64
	handlers sync.Map
}

// NewRepository starts an empty repository.
func NewRepository(t testing.TB) *Repository {
	r := &Repository{}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.Requests.Add(1)
		if handler, ok := r.handlers.Load("http://" + request.Host + request.URL.Path); ok {
			handler.(http.HandlerFunc)(w, request)
		} else {
			http.NotFound(w, request)
		}
	}))
	t.Cleanup(r.Close)
	return r
}

// Access lets the agent reach the repository.
func (r *Repository) Access() agentapi.Access {
	return agentapi.Access{AllowedHosts: []string{"127.0.0.1"}}
}

// Handle replaces what a file's address does.
func (r *Repository) Handle(file release.File, handler http.HandlerFunc) {
	r.handlers.Store(file.URL, handler)
}

// Host serves content.
func (r *Repository) Host(content string) release.File {
	sum := sha256.Sum256([]byte(content))
	file := release.File{URL: fmt.Sprintf("%s/%x", r.URL, sum), Hash: fmt.Sprintf("sha256:%x", sum), Size: int64(len(content))}
	r.Handle(file, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(content)) })
	return file
}

// Lock hosts Paper, Mojang's jar and plugins, given in order as name@version.
func (r *Repository) Lock(minecraft string, plugins ...string) *lock.Lock {
	mojang := r.Host("Minecraft " + minecraft)
	context := fmt.Sprintf("%s\t%s\tmojang_%s.jar", strings.TrimPrefix(mojang.Hash, "sha256:"), mojang.URL, minecraft)
	l := &lock.Lock{Format: lock.Format, Minecraft: minecraft, Build: 7, Java: 21, Paper: r.Host(Zip("META-INF/download-context", context))}
	for _, plugin := range plugins {
		name, version, _ := strings.Cut(plugin, "@")
		l.Plugins = append(l.Plugins, lock.Plugin{
			Resource: strings.ToLower(name), Version: version, File: r.Host(PluginJar(name, version)), Jar: release.Jar{Name: name},
		})
	}
	return l
}

// File is an entry of a revision, with its content.
type File struct {
	Path    string
	Mode    agentapi.Mode
	Content string
}

// Revision returns a revision's folder.
func Revision(l *lock.Lock, properties map[string]string, files ...File) fs.FS {
	return RevisionWith(l, agentapi.Setup{Properties: properties}, files...)
}

// RevisionWith is Revision for a whole setup.
func RevisionWith(l *lock.Lock, setup agentapi.Setup, files ...File) fs.FS {
	dir := fstest.MapFS{agentapi.LockKey: {Data: l.Encode()}}
	for i, file := range files {
		key := fmt.Sprint("file-", i)
		dir[key] = &fstest.MapFile{Data: []byte(file.Content)}
		setup.Files = append(setup.Files, agentapi.File{Path: file.Path, Key: key, Mode: file.Mode})
	}
	encoded, _ := json.Marshal(setup)
	dir[agentapi.SetupKey] = &fstest.MapFile{Data: encoded}
	return dir
}

// Put writes files under a folder, as new files.
func Put(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		name = filepath.Join(dir, name)
		Must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		Must(t, os.RemoveAll(name))
		Must(t, os.WriteFile(name, []byte(content), 0o644))
	}
}

// FilesIn returns the regular files under a folder.
func FilesIn(t testing.TB, dir string) map[string]string {
	t.Helper()
	files, root := make(map[string]string), os.DirFS(dir)
	Must(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(root, name)
		files[name] = string(content)
		return err
	}))
	return files
}
