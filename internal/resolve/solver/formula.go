package solver

import "mc.k8s.lex.la/minecraft-operator/internal/resolve/solver/sat"

// formula is a group's constraints in conjunctive normal form.
type formula struct {
	*sat.Formula
	work    *meter
	options map[*option]sat.Literal
	needs   map[*requirement]sat.Literal
	bans    map[*requirement]sat.Literal
}

// satisfy returns a solution within the domains, none of which is empty, or nil. It leans to each node's first
// options, which leaves little to optimise.
func (s *search) satisfy() assignment {
	f := formula{
		Formula: sat.New(s.work.spend), work: s.work,
		options: map[*option]sat.Literal{}, needs: map[*requirement]sat.Literal{}, bans: map[*requirement]sat.Literal{},
	}
	for _, n := range s.nodes {
		f.exactlyOne(s.domains[n])
	}
	for _, n := range s.nodes {
		for _, o := range s.domains[n] {
			f.constrain(o)
		}
	}
	if !f.Solve() {
		return nil
	}
	found := assignment{}
	for o, taken := range f.options {
		if f.Holds(taken) {
			found[o.node] = o
		}
	}
	return found
}

// exactlyOne uses the sequential encoding, whose size is linear: `earlier` is true once an option has been taken.
func (f *formula) exactlyOne(options []*option) {
	f.work.spend(len(options) * recordCost)
	all := make([]sat.Literal, len(options))
	var earlier sat.Literal
	for i, o := range options {
		taken, soFar := f.Variable(true), f.Variable(false)
		f.options[o], all[i] = taken, taken
		f.Add(taken.Not(), soFar)
		if earlier != 0 {
			f.Add(earlier.Not(), soFar)
			f.Add(earlier.Not(), taken.Not())
		}
		earlier = soFar
	}
	f.Add(all...)
}

// constrain gives each requirement one variable, since many releases share it.
func (f *formula) constrain(o *option) {
	for _, r := range o.needs {
		if r.open != nil {
			continue
		}
		if f.needs[r] == 0 {
			f.needs[r] = f.Variable(false)
			f.Add(append(f.targets(r), f.needs[r].Not())...)
		}
		f.Add(f.options[o].Not(), f.needs[r])
	}
	for _, r := range o.bans {
		if f.bans[r] == 0 {
			f.bans[r] = f.Variable(false)
			for _, target := range f.targets(r) {
				f.Add(target.Not(), f.bans[r].Not())
			}
		}
		f.Add(f.options[o].Not(), f.bans[r])
	}
}

// targets returns the variables of the targets that are within the domains, each once.
func (f *formula) targets(r *requirement) []sat.Literal {
	f.work.spend(len(r.targets) * 2 * lookupCost)
	var variables []sat.Literal
	seen := map[sat.Literal]bool{0: true}
	for _, target := range r.targets {
		if variable := f.options[target]; !seen[variable] {
			seen[variable] = true
			variables = append(variables, variable)
		}
	}
	return variables
}
