package resolve

import (
	"errors"
	"fmt"
	"slices"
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
	remembered *release.Project

	// listed is the cache's project, else the remembered one. fetchedAt is zero for the latter.
	listed    *release.Project
	fetchedAt time.Time
	// completed is a copy of listed with the facts of its jars.
	completed *release.Project
	// wanted holds the addresses of the files that the solver has asked for, by the index of their release.
	wanted  map[int][]string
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
		listed = p.remembered
	}
	if relisted = listed != p.listed; relisted {
		p.relist(view, listed, state.FetchedAt)
	}
	p.listing.Project, changed = p.completed, relisted
	for index := range p.wanted {
		changed = p.complete(view, index) || changed
	}
	return relisted, changed
}

func (p *project) relist(view *cache.View, listed *release.Project, fetchedAt time.Time) {
	p.listed, p.fetchedAt, p.wanted, p.completed = listed, fetchedAt, map[int][]string{}, nil
	if listed == nil {
		return
	}
	p.completed = &release.Project{Ref: listed.Ref, Name: listed.Name, Releases: slices.Clone(listed.Releases)}
	if p.remembered != nil {
		for index := range listed.Releases {
			p.complete(view, index)
		}
	}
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
	if errors.Is(err, fetch.ErrDenied) {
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
