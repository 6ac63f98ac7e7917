package induction

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// IdleLoop removes a loop that surely ends and does nothing but count, and gives its counters their last values.
//
//	   i := 0                      i := 0
//	L: s := s + 3                  s := s + 3000
//	   i := i + 1         →
//	   if i < 1000 goto L
var IdleLoop = &rule.Rule{
	Name:     "idle",
	Doc:      message.New("idle.doc", "A loop surely ends, and does nothing but count."),
	Title:    message.New("idle.title", "Remove idle loop"),
	Passes:   []string{"idle"},
	On:       rule.Ops(ir.If),
	Cascades: true,
	Applies: func(c rule.Context, s ir.Stmt) bool {
		_, why := planRemoval(c, s)
		return isOnlyExit(c, s) && why.Empty()
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		idle, why := planRemoval(c, s)
		if isOnlyExit(c, s) && why.Empty() {
			return rule.Because(idleOnlyCounts, idle.ending.Counter.Var)
		}
		return why
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		u := newPreheaders(c, b)
		for _, s := range sites {
			idle, _ := planRemoval(c, s)
			u.remove(idle)
		}
	},
}

var (
	idleOnlyCounts  = message.New("idle.only-counts", "{x} surely reaches its bound, and until then the loop does nothing but count")
	idleTooLarge    = message.New("idle.too-large", "the loop is too large, or may hold another cycle")
	idleHasEffect   = message.New("idle.has-effect", "the loop has an effect at {place}")
	idleMayNotEnd   = message.New("idle.may-not-end", "the test at {place} might never end the loop")
	idleValueNeeded = message.New("idle.value-needed", "{x} is needed after the loop, and only running it tells its value")
)

type idleLoop struct {
	ending  facts.ExitTest
	results []*facts.Counter // those that are read after the loop; the tested one is last, since the others may need its start
}

func isOnlyExit(c rule.Context, s ir.Stmt) bool {
	l := c.LoopOf(s)
	return l != loop.None && c.Loop(l).Exits == 1 && c.Loop(l).Exiting == c.Graph().BlockOf(s)
}

// planRemoval has nothing to say unless s is the only exit of a loop.
func planRemoval(c rule.Context, s ir.Stmt) (idle idleLoop, why rule.Reason) {
	l := c.LoopOf(s)
	if !isOnlyExit(c, s) {
		return idle, why
	}
	if why := whyNotQuiet(c, l, limits.IdleLoop); !why.Empty() {
		return idle, why
	}
	var counts bool
	idle.ending, counts = endingTest(c, s)
	if !counts || !surelyEnds(c, idle.ending) {
		return idle, rule.Because(idleMayNotEnd, s)
	}
	for _, x := range rewrite.ReadAfter(c, l) {
		counter := c.CounterOf(l, x)
		if counter == nil || !hasLastValue(c, idle.ending, counter) {
			return idle, rule.Because(idleValueNeeded, x)
		}
		if counter == idle.ending.Counter {
			idle.results = append(idle.results, counter)
		} else {
			idle.results = slices.Insert(idle.results, 0, counter)
		}
	}
	return idle, why
}

// whyNotQuiet gives what keeps l from being an innermost loop of limited length that only assigns variables.
func whyNotQuiet(c rule.Context, l loop.ID, longest int32) rule.Reason {
	if c.Loop(l).Last != l || c.Summary(l).Statements > longest || !c.Reducible() {
		return rule.Because(idleTooLarge)
	}
	for _, at := range c.LoopStatements(l) {
		if q := &c.Quads[at]; !q.Op.OnlyAssigns() && q.Op != ir.Goto && q.Op != ir.If && q.Op != ir.Nop || c.SSA().ChangesExposed(q) {
			return rule.Because(idleHasEffect, at)
		}
	}
	return rule.Reason{}
}

// endingTest gives the test s as an exit test, if it is one of a counter that never rounds.
func endingTest(c rule.Context, s ir.Stmt) (facts.ExitTest, bool) {
	for slot := range 2 {
		counter := c.CounterOf(c.LoopOf(s), c.Quads[s].Operand(slot).Reads())
		if counter == nil || !countsExactly(c, counter) {
			continue
		}
		for _, ending := range c.ExitTests(counter) {
			if ending.Test == s {
				return ending, true
			}
		}
	}
	return facts.ExitTest{}, false
}

func surelyEnds(c rule.Context, ending facts.ExitTest) bool {
	if _, counted := c.TripCount(ending); counted {
		return true
	}
	counter, bound, op := c.Values().Of(ending.Counter.Phi()), c.Values().Operand(ending.Test, 1-ending.Slot), ending.Rising()
	if op == ir.Lt && ending.OneByOne() && bound.IsInt() && c.Numbers != ir.Reals {
		return counter.Object() == bound.Object()
	}
	// Otherwise the counter must be able to pass the bound without wrapping.
	ranges := c.Ranges()
	past := ranges.Operand(ending.Test, 1-ending.Slot).Compute(c.Numbers, ir.Add, ranges.Int(ending.Amount))
	return (op == ir.Lt || op == ir.Le) && facts.Comparable(counter, bound) && past.Known
}

// hasLastValue reports whether one multiplication tells what the loop adds to a counter.
func hasLastValue(c rule.Context, ending facts.ExitTest, counter *facts.Counter) bool {
	_, counted := c.TripCount(ending)
	return len(counter.Values) == 2 && c.EveryRound(counter.Loop, counter.Steps[0].At) && countsExactly(c, counter) &&
		(counted || c.Numbers != ir.Reals && reachesBound(c, ending))
}

// remove puts the last values of the counters, and a jump to the exit, in the place of a loop.
func (u *preheaders) remove(idle idleLoop) {
	g, l := u.Graph(), idle.ending.Counter.Loop
	var sums []ir.Quad
	rounds := map[bool]ir.Operand{} // by whether the step comes before the test
	for _, counter := range idle.results {
		step := counter.Steps[0]
		early := u.SSA().Precedes(step.At, u.SSA().Before(idle.ending.Test))
		if rounds[early].Kind == ir.Absent {
			rounds[early] = u.steps(idle.ending, early)
		}
		sum := ir.Quad{Op: u.Quads[step.Sum].Op, Dst: counter.Var, A: ir.Name(counter.Var), B: u.compute(l, ir.Mul, rounds[early], step.By)}
		sums = append(sums, positively(u.Numbers, sum))
	}
	at := edit.Before(g.First(u.Loop(l).Header))
	u.put(l, at)
	for _, sum := range sums {
		u.Insert(at, sum)
	}
	rewrite.DropLoop(u.Context, u.Batch, l, idle.ending.Exit)
}

// steps computes how often a step runs, which is once more than the test passes if it comes before the test.
func (u *preheaders) steps(ending facts.ExitTest, early bool) ir.Operand {
	l, more := ending.Counter.Loop, ir.Bool(early).N
	if count, counted := u.TripCount(ending); counted {
		return ir.IntConst(u.Numbers.Wrap(count.Stays + more))
	}
	from := u.start(ending.Counter)
	to, _ := u.Invariant(l, ending.Test, 1-ending.Slot)
	if ending.Amount < 0 {
		from, to = to, from
	}
	distance := u.compute(l, ir.Sub, to, from)
	return u.compute(l, ir.Add, distance, ir.IntConst(more-ir.Bool(ending.Stepped).N))
}
