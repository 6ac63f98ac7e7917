package facts

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/ssa"
	"quad/ir"
)

// ExitTest is a test that every round of a loop makes, and that ends the loop when a counter reaches a fixed bound.
// Every round steps the counter once, by a constant integer.
type ExitTest struct {
	Counter *Counter
	Amount  int64
	Test    ir.Stmt
	Slot    int       // the operand of Test that is the counter
	Stay    ir.Op     // the loop goes on while "counter Stay bound" holds, provided that neither is NaN
	Exit    cfg.Block // where it goes otherwise
	Stepped bool      // the test comes after the step
}

// EveryRound reports whether s is in no loop inside l, and runs before each return to the header of l.
func (p *Proc) EveryRound(l loop.ID, s ir.Stmt) bool {
	skips := func(from cfg.Block) bool {
		return p.Loops().Contains(l, from) && !p.Dom().Dominates(p.Graph().BlockOf(s), from)
	}
	return p.LoopOf(s) == l && !slices.ContainsFunc(p.Graph().Pred.Of(p.Loop(l).Header), skips)
}

// Stride gives what each round adds to a counter, if it is stepped exactly once a round by a constant integer.
func (p *Proc) Stride(c *Counter) (int64, bool) {
	amount, ok := c.Steps[0].Amount()
	return amount, ok && len(c.Values) == 2 && p.EveryRound(c.Loop, c.Steps[0].At)
}

// ExitTests lists the tests that end a counter's loop.
func (p *Proc) ExitTests(c *Counter) []ExitTest {
	amount, ok := p.Stride(c)
	if !ok || amount == 0 {
		return nil
	}
	var found []ExitTest
	values := c.Values
	if step := c.Steps[0]; step.Sum != step.At { // the test may read the temporary that carries the sum
		values = append(slices.Clip(values), ssa.Def(step.Sum))
	}
	for _, v := range values {
		users := p.SSA().Users(v)
		for _, user := range users[:min(len(users), limits.CounterReaders)] {
			ending := ExitTest{Counter: c, Amount: amount, Test: p.SSA().Stmt(user), Stepped: v != c.Phi()}
			if ending.Test != ir.Nowhere && p.Quads[ending.Test].Op == ir.If && ending.read(p, v) {
				found = append(found, ending)
			}
		}
	}
	return found
}

// read fills in the rest from Test, which reads the value v of the counter, and reports whether it is one.
func (t *ExitTest) read(p *Proc, v ssa.Value) bool {
	q, l := &p.Quads[t.Test], t.Counter.Loop
	succ := p.Graph().Succ.Of(p.Graph().BlockOf(t.Test))
	if len(succ) != 2 || p.Loops().Contains(l, succ[0]) == p.Loops().Contains(l, succ[1]) || q.Derefs() || !p.EveryRound(l, t.Test) {
		return false
	}
	t.Stay, t.Exit = ir.Ne, succ[0]
	if q.Rel != ir.Nop {
		t.Stay = q.Rel
		if p.SSA().Use(t.Test, 0) != v {
			t.Stay, t.Slot = q.Rel.Mirrored(), 1
		}
		if _, fixed := p.Invariant(l, t.Test, 1-t.Slot); !fixed {
			return false
		}
	}
	jumpLeaves := p.Loops().Contains(l, succ[0])
	if jumpLeaves {
		t.Exit = succ[1]
	}
	if jumpLeaves != q.Negated {
		t.Stay = t.Stay.Inverted()
	}
	return true
}

// Rising gives Stay as it would be if the counter went up: "<" also for a falling counter that must stay above its bound.
func (t ExitTest) Rising() ir.Op {
	if t.Amount < 0 {
		return t.Stay.Mirrored()
	}
	return t.Stay
}

// OneByOne reports whether the counter takes every value on its way.
func (t ExitTest) OneByOne() bool { return t.Amount == 1 || t.Amount == -1 }

// TripCount is how a loop with constant ends runs, unless it is left in some other way.
type TripCount struct {
	Stays int64 // how often the test lets the loop go on
	Last  int64 // the value with which the counter then fails the test
}

// TripCount gives the number of rounds that an exit test allows, if the counter starts at a constant and reaches a constant bound.
func (p *Proc) TripCount(t ExitTest) (TripCount, bool) {
	first, known := p.smallInt(p.Values().Of(p.Entering(t.Counter)))
	bound, bounded := p.smallInt(p.Values().Operand(t.Test, 1-t.Slot))
	if !known || !bounded || !exactly(t.Amount).within(p.Numbers) {
		return TripCount{}, false
	}
	if t.Stepped {
		first += t.Amount
	}
	distance, stride := bound-first, t.Amount
	if stride < 0 {
		distance, stride = -distance, -stride
	}
	var stays int64
	switch op := t.Rising(); {
	case !ir.Compare(p.Numbers, t.Stay, ir.Int(first), ir.Int(bound)):
	case op == ir.Lt, op == ir.Ne && distance > 0 && distance%stride == 0:
		stays = (distance + stride - 1) / stride
	case op == ir.Le, op == ir.Eq:
		stays = distance/stride + 1
	default:
		return TripCount{}, false
	}
	last := first + stays*t.Amount
	return TripCount{stays, last}, exactly(first).within(p.Numbers) && exactly(last).within(p.Numbers)
}

func (p *Proc) smallInt(k Lattice) (int64, bool) {
	v, ok := k.Const()
	return v.N, ok && v.Kind == ir.IntKind && exactly(v.N).within(p.Numbers)
}

// Counted gives the exit test that ends the loop l after the fewest rounds, among those that can be counted.
func (p *Proc) Counted(l loop.ID) (ExitTest, TripCount, bool) {
	first := &countedLoops(p)[l]
	return first.ending, first.count, first.ending.Counter != nil
}

type countedLoop struct {
	ending ExitTest
	count  TripCount
}

var countedLoops = Derive(func(p *Proc) []countedLoop {
	loops := make([]countedLoop, p.Loops().Len())
	for _, c := range p.AllCounters() {
		for _, ending := range p.ExitTests(c) {
			first := &loops[c.Loop]
			if count, ok := p.TripCount(ending); ok && (first.ending.Counter == nil || count.Stays < first.count.Stays) {
				*first = countedLoop{ending, count}
			}
		}
	}
	return loops
})
