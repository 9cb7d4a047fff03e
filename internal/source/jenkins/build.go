package jenkins

import (
	"fmt"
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

	maxArtifacts  = 1000
	maxPathLength = 512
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

// problem says why the build's artifacts are not taken, or is empty.
func (b build) problem() string {
	if len(b.Artifacts) > maxArtifacts {
		return fmt.Sprintf("it has %d artifacts, and the limit is %d; archive fewer, or use source type url", len(b.Artifacts), maxArtifacts)
	}
	for _, artifact := range b.Artifacts {
		if max(len(artifact.FileName), len(artifact.RelativePath)) > maxPathLength {
			return fmt.Sprintf("the path of an artifact is over the limit of %d bytes; shorten it, or use source type url", maxPathLength)
		}
	}
	return ""
}

func (b build) release(job release.Ref) release.Release {
	r := release.Release{ID: strconv.Itoa(b.Number), Build: b.Number, PublishedAt: time.UnixMilli(b.Timestamp).UTC()}
	if b.Result == resultUnstable {
		r.Channel = release.Beta
	}
	if r.NotInstallable = b.problem(); r.NotInstallable != "" {
		r.Name = r.ID
		return r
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
