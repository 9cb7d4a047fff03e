package solver_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
)

// crowd has projects P00, P01 and so on, each with a Plugin and with releases 0.0, 1.0 and so on, all of them read.
func crowd(count, releases int, tweakOf func(project, release int) tweak) *solver.Problem {
	p := &solver.Problem{Now: now, Paper: solver.Paper{Versions: paperVersions, Builds: map[string]solver.Builds{}}}
	for minecraft, builds := range paperBuilds {
		p.Paper.Builds[minecraft] = solver.Builds{List: builds}
	}
	for i := range count {
		project := &release.Project{Ref: ref(member(i)), Name: member(i)}
		for j := range releases {
			r := rel(fmt.Sprint(j, ".0"), releases-j, "1.20 26.2", tweakOf(i, j))
			project.Releases = append(project.Releases, (&world{}).release(member(i), r))
		}
		p.Plugins = append(p.Plugins, P{Name: strings.ToLower(member(i)), Ref: project.Ref, Listing: solver.Listing{Project: project}})
	}
	return p
}

func member(i int) string { return fmt.Sprintf("P%02d", i) }

func plain(int, int) tweak { return links() }

// pigeons has plugins whose releases of one number exclude each other.
func pigeons(count, releases int) *solver.Problem {
	return crowd(count, releases, func(project, release int) tweak {
		var rivals []string
		for other := range count {
			if other != project {
				rivals = append(rivals, fmt.Sprintf("!%s@%d.0", member(other), release))
			}
		}
		return links(rivals...)
	})
}

// withServers adds servers that have every Plugin, and differ so that each is solved.
func withServers(p *solver.Problem, count int, spec S) *solver.Problem {
	for i := range p.Plugins {
		spec.Plugins = append(spec.Plugins, p.Plugins[i].Name)
	}
	for range count {
		spec.Name, spec.Delay = fmt.Sprint(len(p.Servers)), spec.Delay+1
		p.Servers = append(p.Servers, spec)
	}
	return p
}

func TestEndlessSearchIsGivenUp(t *testing.T) {
	current := (&world{}).lock("1.21.8-build-50 P01=3.0")
	p := withServers(pigeons(14, 13), 1, S{})
	withServers(p, 1, S{Current: current, World: mc("1.21.8"), Broken: true})
	withServers(p, 1, S{Running: &solver.Running{Minecraft: mc("1.21.8"), Build: 50, Plugins: []solver.Installed{{Resource: "p01", Name: "P01", Version: "3.0"}}}})
	withServers(p, 20, S{})
	p.Servers = append(p.Servers, S{Name: "easy", Plugins: []string{"p00", "p01"}})
	result := must(solver.Solve(t.Context(), p))
	for name, want := range map[string]string{
		"0":    "waits | TooComplex:p00",
		"1":    "1.21.8-build-50 P01=3.0 | TooComplex:p00",
		"2":    "1.21.8-build-50 P01=3.0 | TooComplex:p00",
		"22":   "waits | TooComplex:p00",
		"easy": "26.2-build-61 P00=12.0 P01=11.0 | Conflict:p01",
	} {
		if got := outcome(result.Servers[name]); got != want {
			t.Errorf("server %s: got %s, want %s", name, got, want)
		}
	}
	running := result.Servers["1"]
	if running.Lock != current || running.Repair != current || len(running.Plugins) != 14 || running.Plugins[1].Version != "3.0" {
		t.Errorf("the running server's plan is %+v", running)
	}
	want := "The releases of Plugins p00, p01, p02, p03 and 10 more need or exclude each other in too many ways to search, " +
		"so the server keeps what it has. Pin some of them with versionPolicy: pinned and pinnedVersion, " +
		"narrow them with versionConstraint, or take some off this server."
	if got := running.Notes[0].Message; got != want {
		t.Errorf("the note is %q", got)
	}
	slices.Reverse(p.Servers)
	slices.Reverse(p.Plugins)
	if !reflect.DeepEqual(result, must(solver.Solve(t.Context(), p))) {
		t.Error("a second solve has another result")
	}
}

// cancelledAfter is a context that ends once it has been looked at so often.
type cancelledAfter struct {
	context.Context //nolint:containedctx // It is one.
	looks           int
}

func (c *cancelledAfter) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationEndsTheSearch(t *testing.T) {
	ctx := &cancelledAfter{Context: t.Context(), looks: 10}
	result, err := solver.Solve(ctx, withServers(pigeons(14, 13), 1, S{}))
	if result != nil || !errors.Is(err, context.Canceled) || ctx.looks < -5 {
		t.Errorf("got %v and %v, %d looks after the cancellation", result, err, -ctx.looks)
	}
}

func chain(count int) func(project, release int) tweak {
	return func(project, _ int) tweak { return depend(member(min(project+1, count-1))) }
}

// loads are large problems, and whether the last server must get a lock.
var loads = []struct {
	name    string
	problem func() *solver.Problem
	solved  bool
}{
	{"as many releases as rivals", func() *solver.Problem { return withServers(pigeons(7, 7), 1, S{}) }, true},
	{"one rival too many", func() *solver.Problem { return withServers(pigeons(14, 13), 1, S{}) }, false},
	{"1,000 Plugins", func() *solver.Problem { return withServers(crowd(1000, 20, plain), 1, S{}) }, true},
	{"a chain of 1,000", func() *solver.Problem { return withServers(crowd(1000, 20, chain(1000)), 1, S{}) }, true},
	{"5,000 releases", func() *solver.Problem { return withServers(crowd(10, 5000, chain(10)), 1, S{}) }, true},
	{"5,000 falling numbers", func() *solver.Problem {
		return withServers(crowd(10, 5000, func(_, j int) tweak {
			return func(r *release.Release) {
				r.Name, r.PublishedAt = fmt.Sprint("1.", 5000-j), ago(9).Add(time.Duration(j)*time.Second)
			}
		}), 1, S{})
	}, true},
	{"100 plugins with one conflict", func() *solver.Problem {
		return withServers(crowd(100, 200, func(project, release int) tweak {
			if project == 50 && release > 100 {
				return links("P99", "!P60")
			}
			return links("P99")
		}), 1, S{})
	}, true},
	{"1,000 ordinary servers", func() *solver.Problem { return withServers(crowd(30, 30, chain(30)), 1000, S{}) }, true},
	{"1,000 namesakes", func() *solver.Problem {
		return withServers(crowd(1000, 20, func(int, int) tweak { return called("Same") }), 1, S{})
	}, false},
	{"1,000 servers of 5,000 releases", func() *solver.Problem { return withServers(crowd(10, 5000, plain), 1000, S{}) }, false},
	{"1,000 globs on 5,000 releases", func() *solver.Problem {
		p := crowd(1, 5000, plain)
		for i := range 1000 {
			project := *p.Plugins[0].Listing.Project
			p.Plugins = append(p.Plugins, P{Name: fmt.Sprint("copy", i), Ref: project.Ref, Listing: solver.Listing{Project: &project}})
		}
		p.Servers = []S{{Name: "0", Plugins: []string{"p00"}}}
		return p
	}, false},
}

func TestLargeProblemsAreSolvedOrNamed(t *testing.T) {
	for _, c := range loads {
		t.Run(c.name, func(t *testing.T) {
			p := c.problem()
			plan := must(solver.Solve(t.Context(), p)).Servers[p.Servers[len(p.Servers)-1].Name]
			gaveUp := slices.ContainsFunc(plan.Notes, func(n solver.Note) bool { return n.Reason == solver.TooComplex })
			if (plan.Lock != nil) != c.solved || gaveUp == c.solved {
				t.Errorf("got %.200s", outcome(plan))
			}
		})
	}
}

// BenchmarkLoads shows what the budget amounts to in time and memory.
func BenchmarkLoads(b *testing.B) {
	for _, c := range loads {
		b.Run(c.name, func(b *testing.B) {
			p := c.problem()
			b.ReportAllocs()
			for b.Loop() {
				must(solver.Solve(b.Context(), p))
			}
		})
	}
}
