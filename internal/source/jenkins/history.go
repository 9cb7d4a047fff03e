package jenkins

import (
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// maxHistorySize holds 500 builds of some twenty artifacts. Older builds are left out once it is reached.
const maxHistorySize = 4 << 20

// history collects a job's successful builds, newest first.
type history struct {
	kept []release.Release
	size int
	// bare is the newest build without artifacts.
	bare *release.Release
}

func (h *history) full() bool { return h.size > maxHistorySize }

func (h *history) add(b build, job release.Ref) {
	// A build that starts between two requests makes them overlap.
	if !b.succeeded() || h.full() || slices.ContainsFunc(h.kept, func(r release.Release) bool { return r.Build == b.Number }) {
		return
	}
	r := b.release(job)
	if len(b.Artifacts) > 0 {
		h.kept, h.size = append(h.kept, r), h.size+r.Size()
	} else if h.bare == nil {
		r.NotInstallable = "the job keeps no artifacts; set source.url to the job that does"
		h.bare = &r
	}
}

func (h *history) releases() []release.Release {
	if len(h.kept) == 0 && h.bare != nil {
		return []release.Release{*h.bare}
	}
	return h.kept
}
