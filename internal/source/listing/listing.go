// Package listing collects a project's releases, page by page, within a limit on their memory.
package listing

import (
	"fmt"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

// MaxSize bounds the releases of one project. A thousand that each name fifty Minecraft versions take under 2 MiB.
const MaxSize = 24 << 20

// Listing is ready for use when it is zero.
type Listing struct {
	Releases []release.Release
	seen     map[string]bool
	size     int
}

// Add drops a release that is there already, as one is when another is published between two pages.
func (l *Listing) Add(r release.Release) error {
	if l.seen[r.ID] {
		return nil
	}
	if l.size += r.Size(); l.size > MaxSize {
		return fmt.Errorf("the project is %w: its list of releases is over the limit of %d MiB; use source type url for the file that you need",
			fetch.ErrTooLarge, MaxSize>>20)
	}
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	l.seen[r.ID], l.Releases = true, append(l.Releases, r)
	return nil
}
