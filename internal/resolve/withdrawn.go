package resolve

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/fair"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
	"mc.k8s.lex.la/minecraft-operator/internal/source/cache"
)

const (
	// recheckLasts lets the servers of one window share a request to a repository.
	recheckLasts = time.Minute
	// recheckTimeout is how long a silent repository may delay an update.
	recheckTimeout = 10 * time.Second
)

// Withdrawn names what one lock adds to another that its repository has stopped listing. It blocks.
//
// A repository that cannot answer has withdrawn nothing, since a staged update needs no network. For the
// same reason the cache is passed by: a failure there would take the update out of the plan.
func (p *Planner) Withdrawn(ctx context.Context, namespace string, from, to *lock.Lock) []string {
	ctx, cancel := context.WithTimeout(fair.WithNamespace(context.WithoutCancel(ctx), namespace), recheckTimeout)
	defer cancel()
	var group sync.WaitGroup
	changes := lock.Diff(from, to)
	names := make([]string, len(changes)+1)
	ask := func(place int, name string, key recheckKey, gone func() bool) {
		group.Go(func() {
			if p.rechecks.share(key, p.clock.Now(), gone) {
				names[place] = name
			}
		})
	}
	if from.Paper.Hash != to.Paper.Hash {
		ask(0, "Paper "+to.PaperVersion(), recheckKey{release: to.PaperVersion()}, func() bool { return p.buildIsGone(ctx, to) })
	}
	for i, change := range changes {
		// A plain address lists nothing, and what it serves has been checked against the lock.
		if jar := change.To; jar != nil && jar.Project.Source != release.URL {
			if query, found := p.namespace(namespace).queryFor(jar.Project); found {
				ask(i+1, change.Name+" "+jar.Version, recheckKey{query, jar.ReleaseID}, func() bool { return p.releaseIsGone(ctx, query, jar.ReleaseID) })
			}
		}
	}
	group.Wait()
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func (p *Planner) buildIsGone(ctx context.Context, locked *lock.Lock) bool {
	builds, err := p.sources.PaperBuilds(ctx, locked.Minecraft)
	return err == nil && !slices.ContainsFunc(builds, func(build release.PaperBuild) bool { return build.Number == locked.Build })
}

func (p *Planner) releaseIsGone(ctx context.Context, query source.Query, id string) bool {
	listed, err := p.sources.Project(ctx, query)
	return cache.IsNotFound(err) || err == nil && !slices.ContainsFunc(listed.Releases, func(r release.Release) bool { return r.ID == id })
}

// queryFor returns how the namespace asks for a project, credentials included.
func (n *namespace) queryFor(ref release.Ref) (source.Query, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	projects := make([]*project, 0, len(n.pluginList)+len(n.linked))
	for _, plugin := range n.pluginList {
		projects = append(projects, plugin.project)
	}
	for _, known := range slices.AppendSeq(projects, maps.Values(n.linked)) {
		if known.own != nil && known.own.Ref == ref {
			query := known.query
			query.Ref.File = "" // All files of a project share one answer.
			return query, true
		}
	}
	return source.Query{}, false
}

// rechecks holds the recent answers of Withdrawn. The zero value is ready for use.
type rechecks struct {
	mu     sync.Mutex
	recent map[recheckKey]recheck
}

type recheckKey struct {
	query   source.Query
	release string
}

type recheck struct {
	askedAt time.Time
	gone    func() bool
}

func (r *rechecks) share(key recheckKey, now time.Time, gone func() bool) bool {
	r.mu.Lock()
	maps.DeleteFunc(r.recent, func(_ recheckKey, old recheck) bool { return now.Sub(old.askedAt) >= recheckLasts })
	shared, asked := r.recent[key]
	if !asked {
		if r.recent == nil {
			r.recent = map[recheckKey]recheck{}
		}
		shared = recheck{now, sync.OnceValue(gone)}
		r.recent[key] = shared
	}
	r.mu.Unlock()
	return shared.gone()
}
