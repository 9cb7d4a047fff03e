package resolve

import (
	"context"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
)

// solve decides from what the caches hold. While Paper's answer is on its way, the result has no servers.
func (n *namespace) solve(now time.Time) *solver.Result {
	paperFreshAfter := n.matchServers()
	n.refreshProjects()
	problem := &solver.Problem{
		Now: now, ExtraJava: n.planner.java,
		Servers: make([]solver.Server, 0, len(n.serverList)),
		Plugins: make([]solver.Plugin, len(n.pluginList)),
		Linked:  map[release.Ref]solver.Listing{},
	}
	for _, s := range n.serverList {
		if s.usable() {
			problem.Servers = append(problem.Servers, s.solver)
		}
	}
	if len(problem.Servers) > 0 && !n.lookUpPaper(&problem.Paper, paperFreshAfter) {
		problem.Servers = nil
	}
	result := n.feed(problem, paperFreshAfter)
	n.passStragglers(problem, result, paperFreshAfter)
	return result
}

// feed solves until the solver needs nothing that the caches can give at once.
func (n *namespace) feed(problem *solver.Problem, paperFreshAfter time.Time) *solver.Result {
	for {
		for i, p := range n.pluginList {
			problem.Plugins[i] = p.solver
			problem.Plugins[i].Listing = p.listing()
		}
		for ref, linked := range n.linked {
			problem.Linked[ref] = linked.offered()
		}
		result, _ := solver.Solve(context.TODO(), problem)
		gotBuilds := n.wantBuilds(&problem.Paper, result.Needs.Builds, paperFreshAfter)
		gotProjects, gotJars := n.wantProjects(result.Needs.Projects), n.wantJars(result.Needs.Jars)
		n.contentChanged = n.contentChanged || gotProjects || gotJars
		if !gotBuilds && !gotProjects && !gotJars {
			return result
		}
	}
}

// matchServers lists each Plugin's servers. An answer serves them all, so it must be fresh enough for the
// most demanding. It returns how fresh Paper's must be.
func (n *namespace) matchServers() (paperFreshAfter time.Time) {
	for _, p := range n.pluginList {
		p.servers, p.project.asker.FreshAfter = make([]string, 0, len(p.servers)+1), p.freshAfter
	}
	for _, s := range n.serverList {
		paperFreshAfter = latest(paperFreshAfter, s.freshAfter)
		for _, p := range s.selectedBy {
			p.servers = append(p.servers, s.solver.Name)
			p.project.asker.FreshAfter = latest(p.project.asker.FreshAfter, s.freshAfter)
		}
	}
	return paperFreshAfter
}

func (n *namespace) refreshProjects() {
	for _, p := range n.pluginList {
		if p.invalid != nil {
			continue
		}
		relisted, changed := p.project.refresh(n.view)
		if relisted {
			// The new releases may link to other projects.
			clear(n.linked)
		}
		n.contentChanged = n.contentChanged || changed
	}
	for _, linked := range n.linked {
		linked.asker = n.plugins[linked.asker.Plugin].project.asker
		_, changed := linked.refresh(n.view)
		n.contentChanged = n.contentChanged || changed
	}
}

// lookUpPaper reports false if Paper's answer is on its way.
func (n *namespace) lookUpPaper(paper *solver.Paper, freshAfter time.Time) bool {
	versions, state := n.view.PaperVersions(freshAfter)
	if state.Pending {
		return false
	}
	*paper = solver.Paper{Versions: versions, Builds: map[string]solver.Builds{}}
	if !state.Known() {
		paper.Unavailable = state.Err.Error()
	}
	if !state.FetchedAt.Equal(n.paperFetchedAt) {
		n.paperFetchedAt = state.FetchedAt
		clear(n.builds)
	}
	for minecraft := range n.builds {
		n.lookUpBuilds(paper, minecraft, freshAfter)
	}
	return true
}

func (n *namespace) lookUpBuilds(paper *solver.Paper, minecraft string, freshAfter time.Time) bool {
	list, state := n.view.PaperBuilds(minecraft, freshAfter)
	switch {
	case state.Pending:
		return false
	case state.Known():
		paper.Builds[minecraft] = solver.Builds{List: list}
	default:
		paper.Builds[minecraft] = solver.Builds{Unavailable: state.Err.Error()}
	}
	return true
}

func (n *namespace) wantBuilds(paper *solver.Paper, needs []string, freshAfter time.Time) (got bool) {
	for _, minecraft := range needs {
		if _, asked := n.builds[minecraft]; !asked {
			n.builds[minecraft] = struct{}{}
			got = n.lookUpBuilds(paper, minecraft, freshAfter) || got
		}
	}
	return got
}

func (n *namespace) wantProjects(needs []solver.ProjectNeed) (got bool) {
	for _, need := range needs {
		if n.linked[need.Ref] != nil {
			continue
		}
		dependant := n.plugins[need.Plugin].project
		linked := &project{asker: dependant.asker, query: source.Query{Ref: need.Ref}, remembered: n.recallLinked(need.Ref)}
		if need.Ref.Source == dependant.query.Ref.Source && need.Ref.Source != release.URL {
			// A private project's dependency may be private too, and the token goes to the same API.
			linked.query.Token = dependant.query.Token
		}
		n.linked[need.Ref] = linked
		linked.refresh(n.view)
		got = got || !linked.listing.Pending
	}
	return got
}

func (n *namespace) wantJars(needs []solver.JarNeed) (got bool) {
	for _, need := range needs {
		holder := n.linked[need.Linked]
		if holder == nil {
			holder = n.plugins[need.Plugin].project
		}
		got = holder.want(n.view, need.File) || got
	}
	return got
}

// earliest treats the zero time as never.
func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
