package cache

import (
	"context"
	"sync/atomic"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
)

// Reader is one party that comes back to the cache again and again.
type Reader struct {
	cache   *Cache
	changed func()
}

// NewReader returns a reader whose changed is called, from any goroutine, when a fetch ends for something
// that it has looked up.
func (c *Cache) NewReader(changed func()) *Reader {
	return &Reader{c, changed}
}

// View is one round of a Reader's look-ups. It knows for how long their answers hold. The values that it
// returns are shared, and read-only. It is for one goroutine at a time.
type View struct {
	reader             *Reader
	stale              atomic.Bool
	retryAt, expiresAt time.Time
}

// View starts a round, which takes the place of the one before.
func (r *Reader) View() *View {
	r.cache.sweep()
	return &View{reader: r}
}

// Holds reports whether the same look-ups would now give the same answers and start nothing.
func (v *View) Holds() bool {
	until := schedule.Earliest(v.retryAt, v.expiresAt)
	return !v.stale.Load() && (until.IsZero() || v.reader.cache.clock.Now().Before(until))
}

// RetryAt is when a failed fetch is due again, or zero. Looking it up again then starts it.
func (v *View) RetryAt() time.Time { return v.retryAt }

// PaperVersions lists the Minecraft versions that Paper has.
func (v *View) PaperVersions(freshAfter time.Time) ([]release.PaperVersion, State) {
	c := v.reader.cache
	return c.versions.lookUp(v, struct{}{}, request[[]release.PaperVersion]{asker: Asker{FreshAfter: freshAfter}, fetch: c.sources.PaperVersions})
}

// PaperBuilds lists the builds of one Minecraft version.
func (v *View) PaperBuilds(minecraft string, freshAfter time.Time) ([]release.PaperBuild, State) {
	c := v.reader.cache
	return c.builds.lookUp(v, minecraft, request[[]release.PaperBuild]{
		asker: Asker{FreshAfter: freshAfter},
		fetch: func(ctx context.Context) ([]release.PaperBuild, error) { return c.sources.PaperBuilds(ctx, minecraft) },
	})
}

// Project lists a project's releases. Each fetch gives a new pointer.
func (v *View) Project(asker Asker, query source.Query) (*release.Project, State) {
	c := v.reader.cache
	return c.projects.lookUp(v, projectKey{scopeOf(asker, query), query.Ref, query.Checksum}, request[*release.Project]{
		asker: asker, source: query.Ref.Source,
		fetch: func(ctx context.Context) (*release.Project, error) {
			if query.Ref.Source == release.URL {
				// The only way to list such a project is to download it.
				done, err := c.downloads.take(ctx, query.Ref.Project)
				if err != nil {
					return nil, err
				}
				defer done()
			}
			project, err := c.sources.Project(ctx, query)
			return &project, err
		},
	})
}
