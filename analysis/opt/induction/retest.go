package induction

import (
	"cmp"
	"math/bits"
	"slices"

	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
)

var (
	retestNoStandIn     = message.New("retest.no-stand-in", "no other variable moves in step with {x}, to be tested at {place} in its place")
	retestUnknownFactor = message.New("retest.unknown-factor", "not eliminated: the factor {factor} is no constant integer, so it may be zero or turn the test at {place} round")
	retestZeroFactor    = message.New("retest.zero-factor", "not eliminated: {other} is computed at {place} with the factor 0, so it cannot be tested in place of {x}")
	retestBoundChanges  = message.New("retest.bound-changes", "not eliminated: {x} is compared at {place} with {bound}, which changes in the loop")
	retestUnspelled     = message.New("retest.unspelled", "not eliminated: this notation cannot write the test at {place} as one of {other}")
	retestMayRound      = message.New("retest.may-round", "not eliminated: {x} or {other} may be a real that rounds, so the test at {place} might come out differently")
	retestMayOverflow   = message.New("retest.may-overflow", "not eliminated: {other} or its bound may overflow or round where {x} does not, and change the test at {place}")
)

// newTest is a test of a counter, ready to be made a test of its stand-in.
type newTest struct {
	at      ir.Stmt
	slot    int   // of the counter
	rel     ir.Op // between the two operands as they stand
	bound   ir.Operand
	partner standIn // in place of a bound: what stands in for the other operand, which is a counter too
}

// replaceTests finds a stand-in that serves for all the tests of a counter.
func replaceTests(c rule.Context, f family, tests []ir.Stmt) (standIn, []newTest, rule.Reason) {
	candidates := twins(c, f.counter)
	why := rule.Because(retestNoStandIn, f.counter.Var, tests[0])
	for _, d := range f.members {
		switch in, unknown := derivedStandIn(c, f.counter, d); {
		case !d.Wanted:
		case unknown != nil:
			why = rule.Nearly(retestUnknownFactor, unknown.Other, tests[0])
		case in.factor == 0:
			why = rule.Nearly(retestZeroFactor, in.variable(c), d.At, f.counter.Var)
		default:
			candidates = append(candidates, in)
		}
	}
	// A constant offset makes for the shortest preheader.
	slices.SortStableFunc(candidates, func(a, b standIn) int { return int(ir.Bool(b.plain).N - ir.Bool(a.plain).N) })
	for i, in := range candidates {
		replaced, failed := in.replace(c, tests)
		if failed.Empty() {
			return in, replaced, failed
		} else if i == 0 {
			why = failed
		}
	}
	return standIn{}, nil, why
}

func (in standIn) replace(c rule.Context, tests []ir.Stmt) (replaced []newTest, why rule.Reason) {
	x := in.of.Var
	for _, s := range tests {
		q := &c.Quads[s]
		t := newTest{at: s, rel: cmp.Or(q.Rel, ir.Ne), bound: ir.IntConst(0)}
		if q.A != ir.Name(x) {
			t.slot = 1
		}
		other, fixed := q.Operand(1-t.slot), true
		if q.Rel != ir.Nop {
			t.bound, fixed = c.Invariant(in.of.Loop, s, 1-t.slot)
		}
		if !fixed {
			t.partner = in.partner(c, s, other)
			if t.partner.of == nil {
				return nil, rule.Nearly(retestBoundChanges, x, s, other)
			}
		}
		if !c.Exact && !in.exact(c) {
			return nil, rule.Nearly(retestMayRound, x, in.variable(c), s)
		}
		if !c.Exact && !in.keepsOrder(c, t) && !in.meets(c, &t) {
			return nil, rule.Nearly(retestMayOverflow, in.variable(c), x, s)
		}
		// A constant bound that the notation cannot write is set in a variable, which can then be hoisted.
		if !c.Spells(in.test(*q, t, in.variable(c), ir.Name(c.AnyTemp()))) {
			return nil, rule.Nearly(retestUnspelled, s, in.variable(c))
		}
		replaced = append(replaced, t)
	}
	return replaced, why
}

// partner serves a test of two counters, such as i < j. If the stand-in is 4*i, it finds a variable that is 4*j at s.
// It gives the zero standIn if there is none.
func (in standIn) partner(c rule.Context, s ir.Stmt, other ir.Operand) standIn {
	counter := c.CounterOf(in.of.Loop, other.Reads())
	if counter == nil || counter == in.of || !in.plain || len(counter.Derived) > limits.LargestFamily {
		return standIn{}
	}
	candidates, chains := twins(c, counter), c.SSA()
	for i := range counter.Derived {
		d := &counter.Derived[i]
		if held, unknown := derivedStandIn(c, counter, d); unknown == nil && chains.Holds(d.Source, chains.Before(s)) && chains.Holds(ssa.Def(d.At), chains.Before(s)) {
			candidates = append(candidates, held)
		}
	}
	for _, p := range candidates {
		if p.plain && p.factor == in.factor && p.offset == in.offset && p.twin != in.of {
			return p
		}
	}
	return standIn{}
}

// keepsOrder reports whether the stand-in is sure to compare with its bound as the counter does with its own.
func (in standIn) keepsOrder(c rule.Context, t newTest) bool {
	ranges := c.Ranges()
	counter, bound := c.Values().Of(in.of.Phi()), c.Values().Operand(t.at, 1-t.slot)
	scales := in.plain && in.offset == 0
	switch {
	case t.partner.of != nil:
		return t.partner.exact(c) && facts.Comparable(counter, bound) && in.fits(c, ranges.Counter(in.of).Union(ranges.Counter(t.partner.of)))
	case scales && in.factor == 1:
		return true
	case c.Numbers == ir.Reals && scales && bits.OnesCount64(uint64(max(in.factor, -in.factor))) == 1:
		return in.fits(c, ranges.Counter(in.of)) // doubling never rounds, whatever the bound is
	case (t.rel == ir.Eq || t.rel == ir.Ne) && in.isOneToOne(c) && bound.IsInt():
		return true
	}
	return facts.Comparable(counter, bound) && in.fits(c, ranges.Counter(in.of).Union(ranges.Operand(t.at, 1-t.slot)))
}

// isOneToOne reports whether different values of the counter give different ones of the stand-in, even where that wraps.
func (in standIn) isOneToOne(c rule.Context) bool {
	counter := c.Values().Of(in.of.Phi())
	// In 32 bits, the distance from an address to 0 or to another object may be as short as one within its own.
	keepsObjects := c.Numbers == ir.Int64 || counter.IsNumber() || in.plain && in.factor == 1
	return c.Numbers != ir.Reals && in.factor%2 != 0 && counter.Object() == facts.NoObject && keepsObjects
}

// meets makes t a test for equality, which stays right even if the stand-in wraps. That needs the loop to end on
// one value of the counter, and the stand-in to have its matching value on no earlier round.
func (in standIn) meets(c rule.Context, t *newTest) bool {
	all := c.ExitTests(in.of)
	i := slices.IndexFunc(all, func(ending facts.ExitTest) bool { return ending.Test == t.at })
	if i < 0 || c.Numbers == ir.Reals {
		return false
	}
	ending, ranges := all[i], c.Ranges()
	if count, ok := c.TripCount(ending); ok && ranges.Int(count.Stays*ending.Amount).Compute(c.Numbers, ir.Mul, ranges.Int(in.factor)).Known {
		t.bound = ir.IntConst(count.Last)
	} else if !in.isOneToOne(c) || !reachesBound(c, ending) {
		return false
	}
	g := c.Graph()
	if jumpLeaves := g.Landing(c.Quads[t.at].Target) == ending.Exit; jumpLeaves != c.Quads[t.at].Negated {
		t.rel = ir.Eq
	} else {
		t.rel = ir.Ne
	}
	return true
}

// reachesBound reports whether a counter starts short of its bound and goes there one by one, so that it ends just on it.
func reachesBound(c rule.Context, ending facts.ExitTest) bool {
	start, bound := c.Entering(ending.Counter), c.Values().Operand(ending.Test, 1-ending.Slot)
	if ending.Rising() != ir.Lt || !ending.OneByOne() || !bound.IsInt() || !c.Values().Of(start).IsInt() || start == ssa.None {
		return false
	}
	short := facts.Condition{Rel: ending.Stay, Values: [2]facts.Lattice{c.Values().Of(start), bound}}
	short.Operands[0] = c.Numbering().Of(start)
	short.Operands[1], _ = c.Numbering().Operand(ending.Test, 1-ending.Slot)
	header := c.Loop(ending.Counter.Loop).Header
	for _, from := range c.Graph().Pred.Of(header) {
		if c.Loops().Contains(ending.Counter.Loop, from) {
			continue
		}
		holds, known := short.DecidedAlong(c.Proc, from, header)
		if !known && c.Dom().Has(from) {
			holds, _ = short.DecidedAbove(c.Proc, from)
		}
		if !holds {
			return false
		}
	}
	return true
}

// retest gives the test t as one of x, the variable of the stand-in.
func (u *preheaders) retest(in standIn, x ir.Var, t newTest) ir.Quad {
	if t.partner.of != nil {
		return in.test(u.Quad(t.at), t, x, ir.Name(t.partner.variable(u.Context)))
	}
	return in.test(u.Quad(t.at), t, x, u.image(in, t.bound))
}

// test gives the jump q, which is the test t, as a comparison of x with a bound.
func (in standIn) test(q ir.Quad, t newTest, x ir.Var, bound ir.Operand) ir.Quad {
	q.Rel, q.A, q.B = t.rel, ir.Name(x), bound
	if t.slot == 1 {
		q.A, q.B = q.B, q.A
	}
	if in.factor < 0 {
		q.Rel = q.Rel.Mirrored()
	}
	if q.Negated && (q.Rel == ir.Eq || q.Rel == ir.Ne) {
		q.Rel, q.Negated = q.Rel.Inverted(), false
	}
	return q
}
