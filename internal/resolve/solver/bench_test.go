package solver_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
)

// catalogue has 60 Minecraft versions, and plugins whose releases each list a moving window of them. Every
// tenth plugin depends on the next, and one dependency stops short, so that the highest versions fail.
func catalogue(plugins, releases, servers int) *solver.Problem {
	const versions, window = 60, 8
	p := &solver.Problem{Now: now, Paper: solver.Paper{Builds: map[string]solver.Builds{}}}
	var minecraft, names []string
	for i := range versions {
		minecraft = append(minecraft, fmt.Sprint("1.21.", i+1))
		p.Paper.Versions = append(p.Paper.Versions, release.PaperVersion{Minecraft: minecraft[i], MinJava: 21})
		p.Paper.Builds[minecraft[i]] = solver.Builds{List: paperBuilds["1.21.8"]}
	}
	for i := range plugins {
		name := fmt.Sprint("P", i)
		project := &release.Project{Ref: ref(name), Name: name}
		for j := range releases {
			r := rel(fmt.Sprintf("%d.%d.%d", j/100, j/10%10, j%10), releases-j, "", called(name))
			last := window + (j+1)*(versions-window)/releases
			if i == 11 {
				last = min(last, versions/2)
			}
			r.Minecraft, r.Assets[0].File = minecraft[last-window:last], file(name+r.ID)
			if next := fmt.Sprint("P", i+1); i%10 == 0 {
				depend(next)(&r)
				links(next)(&r)
			}
			if i%20 == 0 {
				r.Links[0].ReleaseID = fmt.Sprintf("%d.%d.0", j/100, j/10%10)
			}
			project.Releases = append(project.Releases, r)
		}
		p.Plugins = append(p.Plugins, P{Name: name, Ref: project.Ref, Listing: solver.Listing{Project: project}})
		names = append(names, name)
	}
	for i := range servers {
		p.Servers = append(p.Servers, S{Name: fmt.Sprint(i), Plugins: names})
	}
	return p
}

func solveCatalogue(b *testing.B, p *solver.Problem) {
	b.Helper()
	if plan := must(solver.Solve(b.Context(), p)).Servers["0"]; plan.Lock == nil || plan.Lock.Minecraft != "1.21.30" {
		b.Fatal(outcome(plan))
	}
}

// BenchmarkSolve reports solve/decode: one solve, preparation included, over decoding the same catalogue.
func BenchmarkSolve(b *testing.B) {
	p := catalogue(100, 500, 1)
	var projects []*release.Project
	for i := range p.Plugins {
		projects = append(projects, p.Plugins[i].Listing.Project)
	}
	encoded := must(json.Marshal(projects))
	var decoding time.Duration
	for b.Loop() {
		solveCatalogue(b, p)
		b.StopTimer()
		start := time.Now()
		if err := json.Unmarshal(encoded, new([]release.Project)); err != nil {
			b.Fatal(err)
		}
		decoding += time.Since(start)
		b.StartTimer()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(decoding), "solve/decode")
}

// BenchmarkFleet solves 1,000 servers with 30 Plugins: all alike, and each with a lock of its own.
func BenchmarkFleet(b *testing.B) {
	p := catalogue(30, 60, 1000)
	solve := func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			solveCatalogue(b, p)
		}
	}
	b.Run("alike", solve)
	current := must(solver.Solve(b.Context(), p)).Servers["0"].Lock
	for i := range p.Servers {
		own := *current
		p.Servers[i].Current, p.Servers[i].World = &own, mc(own.Minecraft)
	}
	b.Run("distinct", solve)
}
