package repositories

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

var attachment = regexp.MustCompile(`-(sources|javadoc)\.jar$`)

// Recording is a project as a real repository once listed it. It is served as it is, in its own order, except that
// each file is replaced with one on this host.
type Recording struct {
	// Source is hangar or modrinth.
	Source release.Source
	Slug   string
	// Project is Modrinth's reply about the project. Without it, one is made up.
	Project json.RawMessage
	// Versions are the entries of the list of versions, all of one project.
	Versions []json.RawMessage
	// Jar returns the files in the plugin's jar of a release.
	Jar func(version string) map[string][]byte
}

// fields is a recorded JSON object, whose values pass through untouched.
type fields map[string]json.RawMessage

// with returns the object with some fields replaced.
func (f fields) with(replaced object) object {
	merged := object{}
	for name, value := range f {
		merged[name] = value
	}
	maps.Copy(merged, replaced)
	return merged
}

// Record serves a recording, in place of any project of its name.
func (r *Repositories) Record(rec Recording) error {
	add := map[release.Source]func(*project, Recording, json.RawMessage) error{
		release.Modrinth: r.recordModrinth, release.Hangar: r.recordHangar,
	}[rec.Source]
	if add == nil {
		return fmt.Errorf("recordings of %q cannot be served", rec.Source)
	}
	r.Remove(rec.Source, rec.Slug)
	r.mu.Lock()
	defer r.mu.Unlock()
	p := &project{source: rec.Source, slug: rec.Slug, recorded: rec.Project}
	for i, version := range rec.Versions {
		if err := add(p, rec, version); err != nil {
			return fmt.Errorf("version %d of %s: %w", i+1, rec.Slug, err)
		}
	}
	r.projects = append(r.projects, p)
	return nil
}

// addFile makes a file of a recorded release: the plugin, or an archive that is none.
func (r *Repositories) addFile(v *published, rec Recording, name string, isPlugin bool) *blob {
	entries := map[string][]byte{}
	if isPlugin && !attachment.MatchString(name) {
		entries = rec.Jar(v.Name)
	}
	// Releases that share a name still differ in their hashes.
	entries["upload.txt"] = fmt.Appendf(nil, "%s %s", v.recordedID, name)
	file := newBlob(Target{Service: rec.Source, Project: rec.Slug}, fmt.Sprintf("/cdn/%s/%d/%s", v.recordedID, len(v.blobs), name), Zip(entries))
	r.files[file.path], v.blobs = file, append(v.blobs, file)
	return file
}

func (r *Repositories) recordModrinth(p *project, rec Recording, text json.RawMessage) error {
	var whole fields
	var parts struct{ Files []fields }
	var version struct {
		ID           string
		ProjectID    string   `json:"project_id"`
		Number       string   `json:"version_number"`
		GameVersions []string `json:"game_versions"`
		Loaders      []string
		Files        []struct{ Filename string }
	}
	if err := errors.Join(json.Unmarshal(text, &whole), json.Unmarshal(text, &parts), json.Unmarshal(text, &version)); err != nil {
		return err
	}
	v := &published{Release: Release{Name: version.Number, Minecraft: version.GameVersions, Loaders: version.Loaders}, recordedID: version.ID}
	for _, file := range version.Files {
		r.addFile(v, rec, file.Filename, overlap(version.Loaders, bukkitLoaders))
	}
	v.recorded = func(c call) object {
		files := make([]object, len(v.blobs))
		for i, b := range v.blobs {
			files[i] = parts.Files[i].with(b.modrinthDownload(c))
		}
		return whole.with(object{"files": files})
	}
	p.recordedID, p.releases = version.ProjectID, append(p.releases, v)
	return nil
}

func (r *Repositories) recordHangar(p *project, rec Recording, text json.RawMessage) error {
	var whole fields
	var version struct {
		ID, ProjectID int
		Name          string
		Channel       struct{ Name string }
		Downloads     map[string]struct {
			FileInfo    *struct{ Name string }
			ExternalURL string
		}
		PlatformDependencies struct{ Paper []string }
	}
	if err := errors.Join(json.Unmarshal(text, &whole), json.Unmarshal(text, &version)); err != nil {
		return err
	}
	v := &published{
		Release:    Release{Name: version.Name, Channel: version.Channel.Name, Minecraft: version.PlatformDependencies.Paper},
		recordedID: fmt.Sprint("hangar-", version.ID),
	}
	v.Loaders = slices.Sorted(maps.Keys(version.Downloads))
	downloads := map[string]func(call) object{}
	for _, platform := range v.Loaders {
		download := version.Downloads[platform]
		link, err := url.Parse(download.ExternalURL)
		switch {
		case err != nil:
			return err
		case download.FileInfo != nil:
			downloads[platform] = r.addFile(v, rec, download.FileInfo.Name, platform == "PAPER").hangarDownload
			continue
		case !strings.Contains(link.Path, releasePage):
			link.Path = r.addFile(v, rec, path.Base(link.Path), platform == "PAPER").path
		}
		downloads[platform] = func(c call) object {
			return object{"fileInfo": nil, "downloadUrl": nil, "externalUrl": c.address(link.Path)}
		}
	}
	if len(downloads) == 0 {
		return errors.New("it has no downloads")
	}
	v.recorded = func(c call) object {
		described := object{}
		for platform, describe := range downloads {
			described[platform] = describe(c)
		}
		return whole.with(object{"downloads": described})
	}
	p.id, p.releases = version.ProjectID, append(p.releases, v)
	return nil
}
