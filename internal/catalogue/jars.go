package catalogue

import (
	"context"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
)

// Inspection is what came of reading a release's jar: Jar or NotInstallable.
type Inspection struct {
	// File has its hash and size, and may be another file than the listed one.
	File           release.File
	Jar            *release.Jar
	NotInstallable string
}

// inspectionKey is a link. A verdict against it says nothing of other links to the same hash: it may just be dead.
type inspectionKey struct {
	scope     scope
	file      release.File
	releaseID string
}

// factsKey is a jar's content, wherever it is served.
type factsKey struct {
	scope scope
	hash  string
}

// Inspect reads a release's jar. A jar with a published hash is read once. A link with no hash, or one that
// led to no plugin, is read again when the asker needs a fresher answer. A download that fails is the State's error.
func (v *View) Inspect(asker Asker, query source.Query, listed *release.Release) (*Inspection, State) {
	c, within := v.reader.catalogue, scopeOf(asker, query)
	if known, at := c.recall(within, listed); known != nil {
		return known, State{FetchedAt: at}
	}
	return c.inspections.lookUp(v, inspectionKey{within, listed.File, listed.ID}, question[*Inspection]{
		asker: asker, source: query.Ref.Source, ageless: true,
		fetch: func(ctx context.Context) (*Inspection, error) {
			done, err := c.downloads.take(ctx, listed.File.URL)
			if err != nil {
				return nil, err
			}
			defer done()
			read, err := c.sources.Inspect(ctx, query, *listed)
			if err != nil {
				return nil, err
			}
			found := &Inspection{read.File, read.Jar, read.NotInstallable}
			if found.Jar != nil && found.NotInstallable == "" {
				c.remember(within, found)
			}
			return found, nil
		},
	})
}

func (c *Catalogue) remember(within scope, found *Inspection) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.clock.Now()
	c.facts[factsKey{within, found.File.Hash}] = &entry[*Inspection]{value: found, fetchedAt: now, usedAt: now}
}

// recall finds the facts of a release's hash, and pairs them with the release's own link.
func (c *Catalogue) recall(within scope, listed *release.Release) (*Inspection, time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.facts[factsKey{within, listed.File.Hash}]
	if e == nil || listed.File.Hash == "" {
		return nil, time.Time{}
	}
	e.usedAt = c.clock.Now()
	known := &Inspection{File: listed.File, Jar: e.value.Jar}
	known.File.Size = e.value.File.Size
	return known, e.fetchedAt
}
