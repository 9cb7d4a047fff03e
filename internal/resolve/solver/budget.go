package solver

import (
	"context"
	"math"
)

// Work is counted in steps and not by the clock, so that one problem always has one result. A step is about one
// turn of a plain loop, or 5 ns.
const (
	// Each phase of Solve has a budget for the whole namespace.
	offerBudget = 100_000_000
	// decisionBudget is for each server's own choice, which includes the search.
	decisionBudget = 120_000_000
	sharingBudget  = 40_000_000
	planBudget     = 40_000_000
	// allowance is what a task may take without drawing on the budget. It covers an ordinary server, so that no
	// fleet runs out by its size alone.
	allowance = 200_000

	// lookupCost is for a map's key or a comparison of names, and judgementCost for testing a release against a goal.
	lookupCost    = 4
	judgementCost = 8
	// recordCost is for an option or a requirement, and entryCost for a file in a catalog. They bound memory too.
	recordCost = 120
	entryCost  = 320

	// pollEvery is the number of steps between two looks at the context.
	pollEvery = 1 << 18
)

// meter counts the steps of one task at a time, and ends a task that goes past its limit or is cancelled.
type meter struct {
	cancelled    func() error
	spent, limit int
	// checkAt is the count at which spend next looks at the limit and the context.
	checkAt int
}

// stopped is what spend panics with. It unwinds loops that are nested too deeply to pass an error through each,
// and never leaves attempt.
type stopped struct{}

func newMeter(ctx context.Context) *meter { return &meter{cancelled: ctx.Err} }

// unmetered is for work whose size is that of its input.
func unmetered() *meter { return &meter{checkAt: math.MaxInt} }

func (m *meter) spend(steps int) {
	if m.spent += steps; m.spent > m.checkAt {
		m.check()
	}
}

func (m *meter) check() {
	if m.spent > m.limit || m.cancelled() != nil {
		panic(stopped{})
	}
	m.checkAt = min(m.spent+pollEvery, m.limit)
}

// attempt runs a task, and reports whether it ended within a limit.
func (m *meter) attempt(limit int, task func()) (finished bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (stopped{}) {
			panic(cause)
		}
	}()
	m.spent, m.limit = 0, limit
	m.check()
	task()
	return true
}

// divide runs a task for each item within one budget, and returns the items for which that was not enough.
// Each first gets an equal share of half the budget, so no hard one starves an easy one. Those that need more
// start again, in order, with up to half of what is then left, or all of it for the last.
func divide[T any](m *meter, budget int, items []T, task func(T)) (unfinished []T) {
	finishes := func(item T, share int) bool {
		finished := m.attempt(allowance+share, func() { task(item) })
		budget -= min(max(m.spent-allowance, 0), share)
		return finished
	}
	hard, first := items, 0
	if len(items) > 1 {
		hard, first = nil, budget/2/len(items)
		for _, item := range items {
			if !finishes(item, first) {
				hard = append(hard, item)
			}
		}
	}
	for i, item := range hard {
		if share := budget / min(2, len(hard)-i); share <= first || !finishes(item, share) {
			unfinished = append(unfinished, item)
		}
	}
	return unfinished
}
