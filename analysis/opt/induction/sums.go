package induction

import (
	"math"
	"slices"

	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// ClosedForm computes at once what all but the last round of a loop add to its variables, if that is a polynomial
// in the number of the round.
//
//	   i := 0                      i := 0
//	L: s := s + i                  s := s + 4851
//	   i := i + 1         →        i := i + 99
//	   if i < 100 goto L           s := s + i
//	                               i := i + 1
var ClosedForm = &rule.Rule{
	Name:     "sums",
	Doc:      message.New("sums.doc", "A loop does nothing but add up polynomials of its counters."),
	Title:    message.New("sums.title", "Replace loop by the closed form of its sums"),
	Passes:   []string{"sums"},
	On:       rule.Ops(ir.If),
	Cascades: true,
	Applies: func(c rule.Context, s ir.Stmt) bool {
		ending, why := planSums(c, s)
		return ending.Counter != nil && why.Empty()
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		ending, why := planSums(c, s)
		if ending.Counter != nil && why.Empty() {
			return rule.Because(sumsPolynomial, ending.Counter.Var)
		}
		return why
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		u := newPreheaders(c, b)
		for _, s := range sites {
			ending, _ := planSums(c, s)
			if c.Room.Take(preheaderCost(c, c.LoopOf(s), func(u *preheaders) { u.advance(ending, ir.Name(c.AnyTemp())) })) {
				u.skipRounds(ending)
			}
		}
		u.finish()
	},
}

var (
	sumsPolynomial = message.New("sums.polynomial", "{x} tells the number of rounds, and each round only adds polynomials of that number")
	sumsUncounted  = message.New("sums.uncounted", "the test at {place} does not tell the number of rounds")
	sumsOther      = message.New("sums.other", "{x} is no sum of integer polynomials up to the third degree")
	sumsFewRounds  = message.New("sums.few-rounds", "the loop has too few rounds to gain from it")
)

// planSums has nothing to say unless s is the only exit of a loop.
func planSums(c rule.Context, s ir.Stmt) (ending facts.ExitTest, why rule.Reason) {
	l, chains := c.LoopOf(s), c.SSA()
	if !isOnlyExit(c, s) {
		return ending, why
	}
	if why = whyNotQuiet(c, l, limits.SummedLoop); !why.Empty() {
		return ending, why
	}
	ending, counts := endingTest(c, s)
	if !counts || !hasRounds(c, ending) {
		return ending, rule.Because(sumsUncounted, s)
	}
	for _, at := range c.LoopStatements(l) {
		if x := c.Quads[at].Dst; x != ir.NoVar && (chains.Loose(x) || chains.Exposed(x)) || !c.MayStand(&c.Quads[at], c.Top(l)) {
			return ending, rule.Because(idleHasEffect, at)
		}
	}
	rounds, trial := ir.Name(c.AnyTemp()), newPreheaders(c, edit.NewBatch(c.Procedure))
	count, counted := c.TripCount(ending)
	if counted {
		rounds = ir.IntConst(count.Stays)
	}
	switch other := trial.advance(ending, rounds); {
	case other != ir.NoVar:
		why = rule.Because(sumsOther, other)
	case counted && count.Stays <= int64(len(trial.code[l]))/int64(c.Summary(l).Statements):
		why = rule.Because(sumsFewRounds)
	case !rewrite.HasRoomForPreheader(c, l):
		why = rule.Because(rewrite.NoPreheader)
	}
	return ending, why
}

// hasRounds reports whether the number of rounds is a constant or a difference of integers that wrap.
func hasRounds(c rule.Context, ending facts.ExitTest) bool {
	if count, counted := c.TripCount(ending); counted || c.Numbers == ir.Reals {
		return c.Numbers != ir.Reals && count.Stays == c.Numbers.Wrap(count.Stays)
	}
	counter, bound := c.Values().Of(ending.Counter.Phi()), c.Values().Operand(ending.Test, 1-ending.Slot)
	return ending.OneByOne() && bound.IsInt() && counter.Object() == facts.NoObject && bound.Object() == facts.NoObject &&
		slices.Contains([]ir.Op{ir.Lt, ir.Le, ir.Ne}, ending.Rising())
}

// advance adds to the preheader what brings the variables of a loop on by some rounds. It gives one that has no closed form, or NoVar.
func (u *preheaders) advance(ending facts.ExitTest, rounds ir.Operand) ir.Var {
	l, chains := ending.Counter.Loop, u.SSA()
	m := &summation{preheaders: u, loop: l, known: map[ssa.Value]polynomial{}, rounds: rounds}
	var updates []ir.Quad
	for phi := range chains.Phis(u.Loop(l).Header) {
		if x := chains.Var(phi); chains.Used(phi) && u.Home(phi) == l {
			growth := m.growth(phi)
			if growth == nil {
				return x
			}
			// The sum may be a bare variable of the loop, which an earlier update would change.
			updates = append(updates, ir.Quad{Op: ir.Add, Dst: x, A: ir.Name(x), B: u.hold(l, m.sum(growth))})
		}
	}
	for _, q := range updates {
		u.emit(l, q)
	}
	return ir.NoVar
}

// skipRounds puts the rounds that pass the test in front of a loop, and leaves of the loop the one that fails it.
func (u *preheaders) skipRounds(ending facts.ExitTest) {
	last := u.NewLabel("")
	u.advance(ending, u.rounds(ending, last))
	u.add(ending.Counter.Loop, preheaderStatement{label: last})
	u.Replace(ending.Test, rewrite.Goto(u.Graph().First(ending.Exit)))
}

// rounds computes how often a test lets its loop go on. It jumps to last if that is never, and stays for ever where the loop would.
func (u *preheaders) rounds(ending facts.ExitTest, last ir.Stmt) ir.Operand {
	if count, counted := u.TripCount(ending); counted {
		return ir.IntConst(count.Stays)
	}
	l, op := ending.Counter.Loop, ending.Rising()
	from := u.compute(l, ir.Add, u.start(ending.Counter), ir.IntConst(ir.Bool(ending.Stepped).N*ending.Amount))
	to, _ := u.Invariant(l, ending.Test, 1-ending.Slot)
	if op != ir.Ne {
		u.emit(l, ir.Quad{Op: ir.If, Rel: ending.Stay.Inverted(), A: from, B: to, Target: last})
	}
	if op == ir.Le && !u.Exact && !surelyEnds(u.Context, ending) {
		stuck, end := u.NewLabel(""), int64(math.MaxInt64)>>(64-u.Numbers.Width())
		if ending.Amount < 0 {
			end = ^end
		}
		u.add(l, preheaderStatement{label: stuck})
		u.emit(l, ir.Quad{Op: ir.If, Rel: ir.Eq, A: to, B: ir.IntConst(end), Target: stuck})
	}
	if ending.Amount < 0 {
		from, to = to, from
	}
	return u.compute(l, ir.Add, u.compute(l, ir.Sub, to, from), ir.IntConst(ir.Bool(op == ir.Le).N))
}
