package planner

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/catalogue"
	"mc.k8s.lex.la/minecraft-operator/internal/fetch"
	"mc.k8s.lex.la/minecraft-operator/internal/release"
	"mc.k8s.lex.la/minecraft-operator/internal/solver"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
)

// project joins what the two caches know of one project into a listing.
//
// Whoever may write a Plugin's status can put anything in it, so what is remembered from there stays here,
// in its namespace, and never enters the catalogue.
type project struct {
	asker catalogue.Asker
	query source.Query
	// remembered is from a Plugin's status, or nil.
	remembered *release.Project

	// listed is the catalogue's project, else the remembered one. fetchedAt is zero for the latter.
	listed    *release.Project
	fetchedAt time.Time
	// completed is a copy of listed with the facts of its jars.
	completed *release.Project
	// wanted indexes the releases whose jars the solver has asked for.
	wanted  []int
	listing solver.Listing
	// pendingSince is the start of the oldest fetch that it waits for, or zero.
	pendingSince time.Time
}

// refresh looks the project and its wanted jars up again. It reports whether the releases are new ones, and
// whether they have changed at all.
func (p *project) refresh(view *catalogue.View) (relisted, changed bool) {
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
		p.listed, p.fetchedAt, p.wanted = listed, state.FetchedAt, nil
		p.completed = p.withRememberedJars(listed)
	}
	p.listing.Project, changed = p.completed, relisted
	for _, index := range p.wanted {
		before := p.completed.Releases[index]
		p.inspect(view, index)
		after := &p.completed.Releases[index]
		changed = changed || before.Jar != after.Jar || before.File != after.File || before.NotInstallable != after.NotInstallable
	}
	return relisted, changed
}

func (p *project) withRememberedJars(listed *release.Project) *release.Project {
	if listed == nil {
		return nil
	}
	completed := *listed
	completed.Releases = slices.Clone(listed.Releases)
	for i := range completed.Releases {
		r := &completed.Releases[i]
		known := p.rememberedJar(r.ID)
		if known == nil || r.Jar != nil || r.NotInstallable != "" {
			continue
		}
		for _, file := range append([]release.File{r.File}, r.Fallbacks...) {
			if file.Hash == known.File.Hash {
				r.File, r.Jar = file, known.Jar
				r.File.Size = known.File.Size
				break
			}
		}
	}
	return &completed
}

func (p *project) rememberedJar(releaseID string) *release.Release {
	if p.remembered != nil {
		for i := range p.remembered.Releases {
			if r := &p.remembered.Releases[i]; r.ID == releaseID && r.Jar != nil {
				return r
			}
		}
	}
	return nil
}

// want asks for a jar, and reports whether that has told anything new.
func (p *project) want(view *catalogue.View, releaseID string) bool {
	index := slices.IndexFunc(p.listed.Releases, func(r release.Release) bool { return r.ID == releaseID })
	if index < 0 || slices.Contains(p.wanted, index) {
		return false
	}
	p.wanted = append(p.wanted, index)
	return p.inspect(view, index)
}

// inspect completes one release, and reports false if that must wait.
func (p *project) inspect(view *catalogue.View, index int) bool {
	listed, r := &p.listed.Releases[index], &p.completed.Releases[index]
	*r = *listed
	asker := p.asker
	asker.FreshAfter = p.fetchedAt
	found, state := view.Inspect(asker, p.query, listed)
	switch known := p.rememberedJar(listed.ID); {
	case state.Pending:
		p.pendingSince = earliest(p.pendingSince, state.PendingSince)
		return false
	case state.Known():
		r.File, r.Jar, r.NotInstallable = found.File, found.Jar, found.NotInstallable
	case known != nil && listed.File.Hash == "":
		r.File, r.Jar = known.File, known.Jar
	default:
		if p.listing.Unreadable == nil {
			p.listing.Unreadable = map[string]string{}
		}
		p.listing.Unreadable[listed.ID] = state.Err.Error()
	}
	return true
}

func (p *project) trouble(err error) *solver.Trouble {
	if catalogue.IsNotFound(err) {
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
