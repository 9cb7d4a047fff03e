package solver

import (
	"sync"

	sat "github.com/crillab/gophersat/solver"
)

// satLock serialises gophersat, which learns clauses in a buffer that all its solvers share.
var satLock sync.Mutex

// formula is a group's constraints in conjunctive normal form. Variables count from 1.
type formula struct {
	clauses   [][]int
	variables int
	options   map[*option]int
	needs     map[*requirement]int
	bans      map[*requirement]int
}

// satisfy returns any solution within the domains, none of which is empty, or nil.
func satisfy(nodes []*node, domains map[*node][]*option) assignment {
	f := formula{options: map[*option]int{}, needs: map[*requirement]int{}, bans: map[*requirement]int{}}
	for _, n := range nodes {
		f.exactlyOne(domains[n])
	}
	for _, n := range nodes {
		for _, o := range domains[n] {
			f.constrain(o)
		}
	}
	satLock.Lock()
	defer satLock.Unlock()
	solver := sat.New(sat.ParseSliceNb(f.clauses, f.variables))
	if solver.Solve() != sat.Sat {
		return nil
	}
	values := solver.Model()
	found := assignment{}
	for o, variable := range f.options {
		if values[variable-1] {
			found[o.node] = o
		}
	}
	return found
}

func (f *formula) variable() int {
	f.variables++
	return f.variables
}

func (f *formula) add(literals ...int) { f.clauses = append(f.clauses, literals) }

// exactlyOne uses the sequential encoding, whose size is linear: `earlier` is true once an option has been taken.
func (f *formula) exactlyOne(options []*option) {
	all := make([]int, len(options))
	earlier := 0
	for i, o := range options {
		taken, soFar := f.variable(), f.variable()
		f.options[o], all[i] = taken, taken
		f.add(-taken, soFar)
		if earlier != 0 {
			f.add(-earlier, soFar)
			f.add(-earlier, -taken)
		}
		earlier = soFar
	}
	f.add(all...)
}

// constrain gives each requirement one variable, since many releases share it.
func (f *formula) constrain(o *option) {
	for _, r := range o.needs {
		if r.open != nil {
			continue
		}
		if f.needs[r] == 0 {
			f.needs[r] = f.variable()
			f.add(append(f.targets(r), -f.needs[r])...)
		}
		f.add(-f.options[o], f.needs[r])
	}
	for _, r := range o.bans {
		if f.bans[r] == 0 {
			f.bans[r] = f.variable()
			for _, target := range f.targets(r) {
				f.add(-target, -f.bans[r])
			}
		}
		f.add(-f.options[o], f.bans[r])
	}
}

// targets returns the variables of the targets that are within the domains, each once.
func (f *formula) targets(r *requirement) []int {
	var variables []int
	seen := map[int]bool{0: true}
	for _, target := range r.targets {
		if variable := f.options[target]; !seen[variable] {
			seen[variable] = true
			variables = append(variables, variable)
		}
	}
	return variables
}
