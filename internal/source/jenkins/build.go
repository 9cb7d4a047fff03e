package jenkins

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release/pick"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
	"mc.k8s.lex.la/minecraft-operator/internal/source/filename"
)

const (
	resultSuccess  = "SUCCESS"
	resultUnstable = "UNSTABLE"
)

// build leaves out the fingerprints. They are optional, and may describe another file of the same name.
type build struct {
	Number    int
	Result    string
	Building  bool
	Timestamp int64
	Artifacts []struct{ FileName, RelativePath string }
}

// succeeded is false while a build runs, since it can show a result and artifacts before it fails.
func (b build) succeeded() bool {
	return !b.Building && (b.Result == resultSuccess || b.Result == resultUnstable)
}

func (b build) release(job release.Ref) release.Release {
	r := release.Release{ID: strconv.Itoa(b.Number), Build: b.Number, PublishedAt: time.UnixMilli(b.Timestamp).UTC()}
	if b.Result == resultUnstable {
		r.Channel = release.Beta
	}
	for _, artifact := range b.Artifacts {
		segments := append([]string{r.ID, "artifact"}, strings.Split(artifact.RelativePath, "/")...)
		r.Assets = append(r.Assets, release.Asset{FileName: artifact.FileName, File: release.File{URL: fetch.Address(job.Project, nil, segments...)}})
	}
	r.Name = name(filename.Version(pick.Default(&r, job.File).FileName), r.ID)
	return r
}

// name holds the build's number once, since many builds share the version in their files' names.
func name(version, number string) string {
	parts := strings.FieldsFunc(version, func(r rune) bool { return r != '.' && !unicode.IsDigit(r) })
	switch {
	case version == "":
		return number
	case slices.Contains(parts, number), slices.Contains(parts, "."+number):
		return version
	}
	return version + "-b" + number
}
