package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

// readArchive unpacks a gzipped tar into memory.
func readArchive(body io.Reader) (fs.FS, error) {
	unzipped, err := gzip.NewReader(body)
	if err != nil {
		return nil, err
	}
	folder, archive := fstest.MapFS{}, tar.NewReader(unzipped)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return folder, nil
		} else if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(archive)
		if err != nil {
			return nil, err
		}
		if header.Typeflag == tar.TypeReg {
			folder[path.Clean(header.Name)] = &fstest.MapFile{Data: data}
		}
	}
}

// publishRecordings serves the histories in a folder, laid out as docs/scenarios.md says, and returns a line for each.
func (p *publisher) publishRecordings(folder fs.FS) (string, error) {
	var summary strings.Builder
	for _, source := range []release.Source{release.Hangar, release.Modrinth} {
		files, _ := fs.Glob(folder, "recorded/"+string(source)+"/versions-*.json")
		for _, file := range files {
			recordings, err := readRecordings(folder, source, file)
			if err != nil {
				return "", fmt.Errorf("%s: %w", file, err)
			}
			for _, recording := range recordings {
				template := findTemplate(folder, recording)
				recording.Jar = func(version string) map[string][]byte { return p.classes.recordedJar(template, version) }
				if err := p.repositories.Record(recording); err != nil {
					return "", fmt.Errorf("%s: %w", file, err)
				}
				fmt.Fprintf(&summary, "%s %s: %d releases of %s\n", source, recording.Slug, len(recording.Versions), template.plugin)
			}
		}
	}
	if summary.Len() == 0 {
		return "", errors.New("there is no recorded/hangar/versions-*.json and no recorded/modrinth/versions-*.json")
	}
	return summary.String(), nil
}

// readRecordings reads versions-SLUG.json. A list that mixes projects is versions-ONE-and-OTHER.json, in their order.
func readRecordings(folder fs.FS, source release.Source, file string) ([]repositories.Recording, error) {
	text, err := fs.ReadFile(folder, file)
	if err != nil {
		return nil, err
	}
	var page struct{ Result []json.RawMessage }
	if source == release.Hangar {
		err = json.Unmarshal(text, &page)
	} else {
		err = json.Unmarshal(text, &page.Result)
	}
	if err != nil {
		return nil, err
	}
	slugs := strings.Split(strings.TrimSuffix(strings.TrimPrefix(path.Base(file), "versions-"), ".json"), "-and-")
	var ids []string
	var recordings []repositories.Recording
	for _, version := range page.Result {
		var owner struct {
			Hangar   json.Number `json:"projectId"`
			Modrinth string      `json:"project_id"`
		}
		if err := json.Unmarshal(version, &owner); err != nil {
			return nil, err
		}
		id := owner.Hangar.String() + owner.Modrinth
		if !slices.Contains(ids, id) {
			if len(ids) == len(slugs) {
				return nil, errors.New("it holds more projects than its name lists")
			}
			slug := slugs[len(ids)]
			ids = append(ids, id)
			recordings = append(recordings, repositories.Recording{Source: source, Slug: slug, Project: projectReply(folder, path.Dir(file), slug)})
		}
		recording := &recordings[slices.Index(ids, id)]
		recording.Versions = append(recording.Versions, version)
	}
	return recordings, nil
}

// projectReply returns project-SLUG.json if that is the reply about one project.
func projectReply(folder fs.FS, directory, slug string) json.RawMessage {
	text, _ := fs.ReadFile(folder, path.Join(directory, "project-"+slug+".json"))
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) || !json.Valid(text) {
		return nil
	}
	return text
}
