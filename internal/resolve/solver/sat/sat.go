// Package sat decides formulas in conjunctive normal form, by conflict-driven clause learning.
//
// It reports its work as it goes, so that a caller can end a search by a count of steps and not by the clock.
package sat

import "slices"

// Literal is a variable or, with Not, its negation. The zero value is none.
type Literal int32

// Not returns the opposite literal.
func (l Literal) Not() Literal { return l ^ 1 }

func (l Literal) variable() int { return int(l >> 1) }

// clause is an offset into Formula.literals, where a zero ends it. Its first two literals are watched.
type clause int32

const noClause clause = -1

type variable struct {
	// value is the one of its two literals that holds, or zero.
	value, preferred Literal
	level            int32
	// reason is the clause that forced the value.
	reason clause
	seen   bool
}

// Formula is a set of clauses. It is built, and then solved once.
type Formula struct {
	spend     func(steps int)
	variables []variable
	literals  []Literal
	// watches holds, by literal, the clauses to visit when it becomes false.
	watches       [][]clause
	contradictory bool

	// trail holds the true literals in the order of their assignment, and decisions where each level starts in it.
	trail      []Literal
	decisions  []int
	propagated int
	// undecided is at most the first variable without a value.
	undecided int
}

// New returns an empty formula. It calls spend for all its work, and spend may panic to end that.
func New(spend func(steps int)) *Formula {
	return &Formula{spend: spend, variables: make([]variable, 1), watches: make([][]clause, 2), undecided: 1}
}

// Variable adds a variable. The search decides them in the order of their making, and tries the preferred value first.
func (f *Formula) Variable(preferred bool) Literal {
	l := Literal(2 * len(f.variables)) //nolint:gosec // The caller's budget ends long before.
	v := variable{preferred: l.Not()}
	if preferred {
		v.preferred = l
	}
	f.variables, f.watches = append(f.variables, v), append(f.watches, nil, nil)
	return l
}

// Add requires that one of the literals holds. No literal may be given twice.
func (f *Formula) Add(literals ...Literal) {
	switch {
	case len(literals) > 1:
		f.store(literals)
	case len(literals) == 0 || f.Holds(literals[0].Not()):
		f.contradictory = true
	case !f.Holds(literals[0]):
		f.assign(literals[0], noClause)
	}
}

// Holds reports whether a literal is true in the solution.
func (f *Formula) Holds(l Literal) bool { return f.variables[l.variable()].value == l }

// Solve reports whether the clauses have a solution.
func (f *Formula) Solve() bool {
	for !f.contradictory {
		switch conflict := f.propagate(); {
		case conflict == noClause:
			if !f.decide() {
				return true
			}
		case len(f.decisions) == 0:
			f.contradictory = true
		default:
			f.learn(conflict)
		}
	}
	return false
}

func (f *Formula) store(literals []Literal) clause {
	// Memory is what a clause costs most.
	f.spend(16 + 2*len(literals))
	c := clause(len(f.literals)) //nolint:gosec // The caller's budget ends long before.
	f.literals = append(append(f.literals, literals...), 0)
	for _, l := range literals[:2] {
		f.watches[l] = append(f.watches[l], c)
	}
	return c
}

func (f *Formula) assign(l Literal, reason clause) {
	v := &f.variables[l.variable()]
	v.value, v.level, v.reason = l, int32(len(f.decisions)), reason //nolint:gosec // There are fewer levels than variables.
	f.trail = append(f.trail, l)
}

// decide opens a level with the first variable that has no value. It reports false if there is none.
func (f *Formula) decide() bool {
	from := f.undecided
	for f.undecided < len(f.variables) && f.variables[f.undecided].value != 0 {
		f.undecided++
	}
	f.spend(1 + (f.undecided-from)/4)
	if f.undecided == len(f.variables) {
		return false
	}
	f.decisions = append(f.decisions, len(f.trail))
	f.assign(f.variables[f.undecided].preferred, noClause)
	return true
}

// propagate assigns what the clauses force, and returns a clause that has become false, if any.
func (f *Formula) propagate() clause {
	for ; f.propagated < len(f.trail); f.propagated++ {
		failed := f.trail[f.propagated].Not()
		watching := f.watches[failed]
		f.spend(2 + 2*len(watching))
		kept := watching[:0]
		for i, c := range watching {
			if f.rewatch(c, failed) {
				continue
			}
			kept = append(kept, c)
			if other := f.literals[c]; f.Holds(other.Not()) {
				f.watches[failed] = append(kept, watching[i+1:]...)
				return c
			} else if !f.Holds(other) {
				f.assign(other, c)
			}
		}
		f.watches[failed] = kept
	}
	return noClause
}

// rewatch moves a clause's watch off a false literal, if it must and can. The other watched literal ends up first.
func (f *Formula) rewatch(c clause, failed Literal) bool {
	literals := f.literals[c:]
	if literals[0] == failed {
		literals[0], literals[1] = literals[1], failed
	}
	if f.Holds(literals[0]) {
		return false
	}
	i := 2
	for literals[i] != 0 && f.Holds(literals[i].Not()) {
		i++
	}
	f.spend(i / 4)
	if literals[i] == 0 {
		return false
	}
	literals[1], literals[i] = literals[i], failed
	f.watches[literals[1]] = append(f.watches[literals[1]], c)
	return true
}

// learn adds the clause that a conflict implies, and goes back to the level at which that forces a value.
func (f *Formula) learn(conflict clause) {
	learnt := f.analyse(conflict)
	level := func(l Literal) int { return int(f.variables[l.variable()].level) }
	if len(learnt) == 1 {
		f.backtrack(0)
		f.assign(learnt[0], noClause)
		return
	}
	latest := slices.MaxFunc(learnt[1:], func(a, b Literal) int { return level(a) - level(b) })
	learnt[slices.Index(learnt, latest)], learnt[1] = learnt[1], latest
	f.backtrack(level(latest))
	f.assign(learnt[0], f.store(learnt))
}

// analyse resolves a conflict with its reasons until one literal of the current level is left, which comes first.
func (f *Formula) analyse(c clause) []Literal {
	learnt := []Literal{0}
	var resolved Literal
	for open, at := 0, len(f.trail); resolved == 0 || open > 0; open-- {
		for i := c; f.literals[i] != 0; i++ {
			f.spend(1)
			l := f.literals[i]
			v := &f.variables[l.variable()]
			if l == resolved || v.seen || v.level == 0 {
				continue
			}
			if v.seen = true; int(v.level) == len(f.decisions) {
				open++
			} else {
				learnt = append(learnt, l)
			}
		}
		for at--; !f.variables[f.trail[at].variable()].seen; {
			at--
		}
		resolved = f.trail[at]
		v := &f.variables[resolved.variable()]
		c, v.seen = v.reason, false
	}
	learnt[0] = resolved.Not()
	for _, l := range learnt {
		f.variables[l.variable()].seen = false
	}
	return learnt
}

func (f *Formula) backtrack(level int) {
	start := f.decisions[level]
	for _, l := range f.trail[start:] {
		f.variables[l.variable()].value = 0
		f.undecided = min(f.undecided, l.variable())
	}
	f.trail, f.decisions, f.propagated = f.trail[:start], f.decisions[:level], start
}
