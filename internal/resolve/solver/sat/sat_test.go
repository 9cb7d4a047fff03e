package sat_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver/sat"
)

// The solution must be the first in the order of the variables, so counting through all values predicts it.
func TestAgreesWithBruteForce(t *testing.T) {
	const variables, formulas = 10, 2000
	solvable := 0
	for seed := range uint64(formulas) {
		random := rand.New(rand.NewPCG(seed, 1))
		f := sat.New(func(int) {})
		literals := make([]sat.Literal, variables)
		for i := range literals {
			literals[variables-1-i] = f.Variable(false)
		}
		// A clause is the bits of which one must be set, and those of which one must be clear.
		type masks struct{ set, clear int }
		clauses := make([]masks, 25+random.IntN(25))
		for i := range clauses {
			var clause []sat.Literal
			for _, bit := range random.Perm(variables)[:min(1+random.IntN(30), 3+random.IntN(2))] {
				if random.IntN(2) == 0 {
					clause, clauses[i].set = append(clause, literals[bit]), clauses[i].set|1<<bit
				} else {
					clause, clauses[i].clear = append(clause, literals[bit].Not()), clauses[i].clear|1<<bit
				}
			}
			f.Add(clause...)
		}
		want := 0
		for want < 1<<variables && slices.ContainsFunc(clauses, func(c masks) bool { return want&c.set == 0 && ^want&c.clear == 0 }) {
			want++
		}
		got := 1 << variables
		if f.Solve() {
			got, solvable = 0, solvable+1
			for bit, l := range literals {
				if f.Holds(l) {
					got |= 1 << bit
				}
			}
		}
		if got != want {
			t.Fatalf("seed %d: got %b, want %b", seed, got, want)
		}
	}
	if solvable < formulas/10 || solvable > formulas*9/10 {
		t.Errorf("%d of %d formulas have a solution: they test too little", solvable, formulas)
	}
}
