package solver_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
)

// The versions that have a stable build, lowest first, and the projects that a puzzle draws on.
var (
	ladder       = []string{"1.20.2", "1.21.3", "1.21.8", "26.2"}
	projectNames = []string{"A", "B", "C", "D", "E"}
)

// puzzle is a small random problem. Its first projects have Plugins, and the rest can only be added.
type puzzle struct {
	world
	plugins    []P
	optimistic bool
}

func newPuzzle(random *rand.Rand) *puzzle {
	p := &puzzle{world: world{projects: projects{}}, optimistic: random.IntN(4) == 0}
	chance := func(n int) bool { return random.IntN(n) == 0 }
	for _, name := range projectNames {
		for i := range 1 + random.IntN(3) {
			low := max(random.IntN(len(ladder)+3)-3, 0)
			high := min(low+random.IntN(2*len(ladder)), len(ladder)-1)
			r := rel(fmt.Sprint(i, ".0"), 50-i, ladder[low]+" "+ladder[high])
			for _, other := range projectNames {
				exact := fmt.Sprint(other, "@", random.IntN(2), ".0")
				if forms := []string{other, other, exact, "!" + other, "!" + exact}; other != name && chance(5) {
					links(forms[random.IntN(len(forms))])(&r)
				}
			}
			if chance(10) {
				java(25)(&r)
			}
			if other := projectNames[random.IntN(2)]; chance(8) && other != name {
				depend(other)(&r)
			}
			p.projects[name] = append(p.projects[name], r)
		}
	}
	// A link to a release that does not exist binds nothing, which the rules below have no need to know.
	for _, releases := range p.projects {
		for i := range releases {
			releases[i].Links = slices.DeleteFunc(releases[i].Links, func(link release.Link) bool {
				return link.ReleaseID == "1.0" && len(p.projects[link.Project.Project]) < 2
			})
		}
	}
	for _, name := range projectNames[:2+random.IntN(3)] {
		p.plugins = append(p.plugins, plugin(name, P{Optional: chance(6)}))
	}
	return p
}

// pick holds, for each project, the index of its release or -1.
type pick []int

func (p *puzzle) picks() []pick {
	all := []pick{{}}
	for _, name := range projectNames {
		var longer []pick
		for _, prefix := range all {
			for i := -1; i < len(p.projects[name]); i++ {
				longer = append(longer, append(slices.Clip(prefix), i))
			}
		}
		all = longer
	}
	return all
}

// reach returns the projects that are in use, starting from some of the Plugins.
func (p *puzzle) reach(choice pick, withOptional bool) (reached [5]bool) {
	var visit func(int)
	visit = func(i int) {
		if reached[i] || choice[i] < 0 {
			return
		}
		reached[i] = true
		for _, link := range p.projects[projectNames[i]][choice[i]].Links {
			if other := slices.Index(projectNames, link.Project.Project); !link.Incompatible && other >= len(p.plugins) {
				visit(other)
			}
		}
	}
	for i, plugin := range p.plugins {
		if withOptional || !plugin.Optional {
			visit(i)
		}
	}
	return reached
}

func listed(r *release.Release, step int) (reaches, declares bool) {
	return slices.Index(ladder, r.Minecraft[0]) <= step, step <= slices.Index(ladder, r.Minecraft[1])
}

// valid applies the rules to one combination, at one step of the ladder.
func (p *puzzle) valid(choice pick, step int) bool {
	inUse, holding := p.reach(choice, true), p.reach(choice, false)
	for i, name := range projectNames {
		if choice[i] < 0 {
			if i < len(p.plugins) && !p.plugins[i].Optional {
				return false
			}
			continue
		}
		r := &p.projects[name][choice[i]]
		reaches, declares := listed(r, step)
		if !inUse[i] || !reaches || !declares && holding[i] && !p.optimistic || r.Assets[0].Jar.Java > 21 && ladder[step] != "26.2" {
			return false
		}
		for _, link := range r.Links {
			other := choice[slices.Index(projectNames, link.Project.Project)]
			if present := other >= 0 && (link.ReleaseID == "" || link.ReleaseID == fmt.Sprint(other, ".0")); present == link.Incompatible {
				return false
			}
		}
		if len(r.Assets[0].Jar.Depend) > 0 && choice[slices.Index(projectNames, r.Assets[0].Jar.Depend[0])] < 0 {
			return false
		}
	}
	return true
}

// score ranks the releases of the Plugins, in the order of their names: declared first, then newer.
func (p *puzzle) score(choice pick, step int) []int {
	scores := make([]int, len(p.plugins))
	for i := range scores {
		if scores[i] = choice[i]; choice[i] >= 0 {
			if _, declares := listed(&p.projects[projectNames[i]][choice[i]], step); declares {
				scores[i] += 10
			}
		}
	}
	return scores
}

// bruteForce returns every best outcome for a new server on `latest`. They differ only in added dependencies.
func (p *puzzle) bruteForce() []string {
	picks := p.picks()
	for step := range slices.Backward(ladder) {
		valid := slices.DeleteFunc(slices.Clone(picks), func(choice pick) bool { return !p.valid(choice, step) })
		if len(valid) == 0 {
			continue
		}
		byScore := func(a, b pick) int { return slices.Compare(p.score(a, step), p.score(b, step)) }
		best := slices.MaxFunc(valid, byScore)
		var outcomes []string
		for _, choice := range valid {
			if byScore(choice, best) == 0 {
				outcomes = append(outcomes, p.describe(choice, step))
			}
		}
		return outcomes
	}
	return []string{"waits"}
}

func (p *puzzle) describe(choice pick, step int) string {
	text := ladder[step] + []string{"-build-20", "-build-31", "-build-51", "-build-61"}[step]
	for i, name := range projectNames {
		if i >= len(p.plugins) {
			name = "+" + name
		}
		if choice[i] >= 0 {
			text += fmt.Sprintf(" %s=%d.0", name, choice[i])
		}
	}
	return text
}

func (p *puzzle) String() string {
	var text strings.Builder
	for _, name := range projectNames {
		for _, r := range p.projects[name] {
			fmt.Fprintln(&text, name, r.Name, r.Minecraft, r.Links, *r.Assets[0].Jar)
		}
	}
	for _, plugin := range p.plugins {
		fmt.Fprintln(&text, plugin.Name, "optional:", plugin.Optional)
	}
	return fmt.Sprint(text.String(), "optimistic: ", p.optimistic)
}

func TestAgreesWithBruteForce(t *testing.T) {
	locks := 0
	const puzzles = 3000
	for seed := range uint64(puzzles) {
		p := newPuzzle(rand.New(rand.NewPCG(seed, 1)))
		got := show(p.solve(t, p.plugins, S{Optimistic: p.optimistic}).Servers[""].Lock)
		if want := p.bruteForce(); !slices.Contains(want, got) {
			t.Fatalf("seed %d: got %s, want one of %q\n%s", seed, got, want, p)
		}
		if got != "waits" {
			locks++
		}
	}
	if locks < puzzles/4 || locks > puzzles*9/10 {
		t.Errorf("%d of %d puzzles have a solution: they test too little", locks, puzzles)
	}
}

func shuffle[T any](random *rand.Rand, items []T) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

func (p *puzzle) servers(random *rand.Rand) []S {
	servers := make([]S, 1+random.IntN(3))
	for i := range servers {
		selectors := append([]string{"latest", "1.21.x"}, ladder...)
		servers[i] = p.server(selectors[random.IntN(len(selectors))], S{Name: fmt.Sprint(i), Optimistic: p.optimistic})
	}
	return servers
}

func TestOrderOfInputDoesNotMatter(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 2))
		p := newPuzzle(random)
		servers := p.servers(random)
		first := p.solve(t, p.plugins, servers...)
		shuffle(random, servers)
		shuffle(random, p.plugins)
		for _, name := range projectNames {
			shuffle(random, p.projects[name])
		}
		if second := p.solve(t, p.plugins, servers...); !reflect.DeepEqual(first, second) {
			t.Fatalf("seed %d: the result changes with the order\n%s", seed, p)
		}
	}
}

// A running server gets a lock whatever its repositories do, and keeps every plugin that is not optional.
func TestRunningServersLoseNothing(t *testing.T) {
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 4))
		p, later := newPuzzle(random), newPuzzle(random)
		current := p.solve(t, p.plugins, S{}).Servers[""].Lock
		if current == nil {
			continue
		}
		for _, name := range projectNames {
			switch random.IntN(8) {
			case 0:
				p.down = append(p.down, name)
			case 1:
				p.down, p.cached = append(p.down, name), append(p.cached, name)
			case 2:
				delete(p.projects, name)
			case 3:
				p.unreachable = append(p.unreachable, name)
			case 4:
				webPage(&p.projects[name][0])
			case 5, 6:
				p.projects[name] = later.projects[name]
			}
		}
		status := &solver.Running{Minecraft: mc(current.Minecraft), Build: current.Build}
		for _, was := range current.Plugins {
			status.Plugins = append(status.Plugins, solver.Installed{Resource: was.Resource, Added: was.Added, Name: was.Jar.Name, Version: was.Version})
		}
		result := p.solve(t, p.plugins, S{Name: "lock", Current: current, World: status.Minecraft, Broken: true}, S{Name: "status", Running: status})
		for _, next := range []*lock.Lock{result.Servers["lock"].Lock, result.Servers["lock"].Repair, result.Servers["status"].Lock} {
			lost := func(plugin P) bool { return !plugin.Optional && next.Plugin(plugin.Ref.Project) == nil }
			if next == nil || mc(next.Minecraft) < status.Minecraft || slices.ContainsFunc(p.plugins, lost) {
				t.Fatalf("seed %d: %s became %s\n%s", seed, show(current), show(next), p)
			}
		}
	}
}

func TestSolvingAgainChangesNothing(t *testing.T) {
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 3))
		p := newPuzzle(random)
		// A list that the new version has passed stops holding, by design. Keep every plugin's current.
		for _, name := range projectNames {
			p.projects[name][len(p.projects[name])-1].Minecraft[1] = "26.2"
		}
		servers := p.servers(random)
		first := p.solve(t, p.plugins, servers...)
		for i := range servers {
			if l := first.Servers[servers[i].Name].Lock; l != nil {
				servers[i].Current, servers[i].World, servers[i].Broken = l, mc(l.Minecraft), true
			}
		}
		second := p.solve(t, p.plugins, servers...)
		for _, s := range servers {
			if plan := second.Servers[s.Name]; !reflect.DeepEqual(plan.Lock, s.Current) || !reflect.DeepEqual(plan.Repair, s.Current) {
				t.Errorf("seed %d, server %s of %d: %s became %s, or %s in repair\n%s", seed, s.Paper, len(servers), show(s.Current), show(plan.Lock), show(plan.Repair), p)
			}
		}
	}
}
