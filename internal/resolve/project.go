package resolve

import (
	"errors"
	"fmt"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
	"mc.k8s.lex.la/minecraft-operator/internal/source/cache"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

// project joins what the two caches know of one project into a listing.
//
// Whoever may write a Plugin's status can put anything in it, so what is remembered from there stays here,
// in its namespace, and never enters the cache.
type project struct {
	asker cache.Asker
	query source.Query
	// remembered is from a Plugin's status, or nil.
	remembered *storedProject

	// listed is the cache's project, else the remembered one. fetchedAt is zero for the latter.
	listed    *release.Project
	fetchedAt time.Time
	// own has the releases of listed, which all namespaces share, under a Ref with this Plugin's glob.
	own    *release.Project
	index  *solver.Index
	shared *shared
	// opened are the few releases of whose files more is known, or has been asked.
	opened  []openedRelease
	listing solver.Listing
	// pendingSince is the start of the oldest fetch that it waits for, or zero.
	pendingSince time.Time
}

// refresh looks the project and its wanted jars up again. It reports whether the releases are new ones, and
// whether they have changed at all.
func (p *project) refresh(view *cache.View) (relisted, changed bool) {
	listed, state := view.Project(p.asker, p.query)
	p.listing, p.pendingSince = solver.Listing{Pending: state.Pending}, state.PendingSince
	if state.Pending {
		return false, false
	}
	if state.Err != nil {
		p.listing.Trouble = p.trouble(state.Err)
	}
	if !state.Known() {
		listed = p.shared.recall(p.remembered)
	}
	relisted = listed != p.listed
	// A link with no hash is read again after each answer that is due here. Those to another namespace's checks are not,
	// or it could keep this one downloading.
	due := p.asker.FreshAfter.After(p.fetchedAt) || state.FetchedAt.Sub(p.fetchedAt) >= cache.MaxAge
	if changed = relisted || due && !state.FetchedAt.Equal(p.fetchedAt); changed {
		p.relist(listed, state.FetchedAt)
	}
	p.listing.Project, p.listing.Index = p.own, p.index
	for i := range p.opened {
		changed = p.complete(view, &p.opened[i]) || changed
	}
	return relisted, changed
}

func (p *project) relist(listed *release.Project, fetchedAt time.Time) {
	p.listed, p.fetchedAt, p.opened, p.own, p.index = listed, fetchedAt, nil, nil, nil
	if listed == nil {
		return
	}
	if p.own, p.index = listed, p.shared.indexOf(listed); listed.Ref.File != p.query.Ref.File {
		p.own = new(*listed)
		p.own.Ref.File = p.query.Ref.File
	}
	for _, id := range p.remembered.readReleases() {
		p.open(id)
	}
}

// offered is the listing with all that is known of its files.
func (p *project) offered() solver.Listing {
	listing := p.listing
	if listing.Project != nil && len(p.opened) > 0 {
		// The solver takes listings of one pointer for the same.
		listing.Project = new(*listing.Project)
	}
	for i := range p.opened {
		if read := p.opened[i].read; read != nil {
			listing.Read = append(listing.Read, read)
		}
	}
	return listing
}

func (p *project) trouble(err error) *solver.Trouble {
	if cache.IsNotFound(err) {
		message := "The " + err.Error()
		if p.query.Ref.Source == release.URL {
			message = "The file " + err.Error()
		}
		return &solver.Trouble{Reason: solver.NotFound, Message: sentence(message)}
	}
	remedy := "It is tried again by itself."
	if errors.Is(err, cache.ErrFull) {
		remedy = "Move some servers and their Plugins to another namespace."
	} else if errors.Is(err, fetch.ErrDenied) {
		remedy = fmt.Sprintf("Check spec.source.credentialsSecret of Plugin %s.", p.asker.Plugin)
	}
	return &solver.Trouble{Reason: solver.Unavailable, Message: fmt.Sprintf("The %s could not be read: %s %s", p.subject(), sentence(err.Error()), remedy)}
}

func (p *project) subject() string {
	if p.query.Ref.Source == release.URL {
		return "file"
	}
	return p.query.String()
}
