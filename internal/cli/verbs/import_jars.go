package verbs

import (
	"cmp"
	"context"
	"crypto/sha512"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/jar"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

const (
	lookupsAtOnce = 4
	// maxImported bounds the jars of a folder, each of which costs Modrinth three requests.
	maxImported = 1000
)

// foundJar is a jar of the folder, and what Modrinth says of it.
type foundJar struct {
	file    string
	facts   release.Jar
	ref     release.Ref
	release release.Release
	// unplaced is why it gets no manifest. unanswered is true if another try might give it one.
	unplaced   string
	unanswered bool
}

// identifyFolder returns the jars that Paper would look at, sorted by file name.
func identifyFolder(ctx context.Context, sources *source.Client, folder string) ([]foundJar, error) {
	if info, err := os.Stat(filepath.Join(folder, "plugins")); err == nil && info.IsDir() {
		folder = filepath.Join(folder, "plugins")
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("%w: name a server's plugins folder", err)
	}
	var jars []foundJar
	for _, entry := range entries {
		if strings.EqualFold(filepath.Ext(entry.Name()), ".jar") && !entry.IsDir() {
			jars = append(jars, foundJar{file: entry.Name()})
		}
	}
	if len(jars) == 0 {
		return nil, fmt.Errorf("%s has no jars: name a server's plugins folder", folder)
	}
	if len(jars) > maxImported {
		return nil, fmt.Errorf("%s has %d jars, and the limit is %d: name the plugins folder of one server", folder, len(jars), maxImported)
	}
	var group errgroup.Group
	group.SetLimit(lookupsAtOnce)
	for i := range jars {
		group.Go(func() error {
			jars[i].identify(ctx, sources, filepath.Join(folder, jars[i].file))
			return ctx.Err()
		})
	}
	err = group.Wait()
	keepNewest(jars)
	return jars, err
}

func (f *foundJar) identify(ctx context.Context, sources *source.Client, path string) {
	hash, err := f.read(path)
	if err != nil {
		f.unplaced = err.Error()
		return
	}
	var project release.Project
	if f.ref, f.release, err = sources.Identify(ctx, hash); err == nil {
		project, err = sources.Project(ctx, source.Query{Ref: f.ref})
	}
	label := strings.TrimSpace(f.facts.Name + " " + f.facts.Version)
	_, gone := errors.AsType[*source.NotFoundError](err)
	switch {
	case gone || errors.Is(err, fetch.ErrNotFound):
		f.unplaced = "Modrinth does not have this file of " + label
	case err != nil:
		f.unplaced, f.unanswered = "Modrinth could not be asked: "+err.Error(), true
	case !slices.ContainsFunc(project.Releases, func(r release.Release) bool { return r.ID == f.release.ID }):
		f.unplaced = "Modrinth does not list " + label + " for Paper, Spigot or Bukkit"
	default:
		f.ref.Project = cmp.Or(project.Name, f.ref.Project)
	}
}

// read fills in the descriptor, and returns the file's hash.
func (f *foundJar) read(path string) (string, error) {
	// Opening a pipe would wait for ever.
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	} else if !info.Mode().IsRegular() {
		return "", errors.New("not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	if f.facts, err = jar.Read(file, info.Size()); err != nil {
		return "", err
	}
	sum := sha512.New()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("sha512:%x", sum.Sum(nil)), err
}

// keepNewest leaves one jar placed of each plugin, since Paper loads only one.
func keepNewest(jars []foundJar) {
	newest := map[string]*foundJar{}
	for i := range jars {
		found := &jars[i]
		if known := newest[found.facts.Name]; found.unplaced == "" && (known == nil || found.release.PublishedAt.After(known.release.PublishedAt)) {
			newest[found.facts.Name] = found
		}
	}
	for i := range jars {
		if found, kept := &jars[i], newest[jars[i].facts.Name]; found.unplaced == "" && found != kept {
			found.unplaced = "it is the same plugin as " + kept.file
		}
	}
}
