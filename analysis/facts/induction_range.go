package facts

import (
	"math"
	"slices"

	"quad/analysis/limits"
	"quad/analysis/ssa"
	"quad/ir"
)

// Range is the bounds of a value that is sure to be an integer, or of the offset of an address within its object.
// It is only known where no arithmetic on the way to it can have wrapped or rounded.
type Range struct {
	Low, High int64
	Known     bool
}

func exactly(n int64) Range { return Range{n, n, true} }

// within reports whether the range is known and lies inside the integers of a mode. For 64 bits it
// keeps a margin, so that no sum of two bounds overflows.
func (r Range) within(m ir.Numbers) bool {
	if m == ir.Int32 {
		return r.Known && math.MinInt32 <= r.Low && r.High <= math.MaxInt32
	}
	return r.Known && -1<<61 <= r.Low && r.High <= 1<<61
}

// Union gives the range of a value that is in r or in other.
func (r Range) Union(other Range) Range {
	return Range{min(r.Low, other.Low), max(r.High, other.High), r.Known && other.Known}
}

// Compute gives the range of "r op other" for a copy, a negation, a sum, a difference, a product or a left shift.
func (r Range) Compute(m ir.Numbers, op ir.Op, other Range) Range {
	result := Range{Known: r.Known && other.Known}
	switch op {
	case ir.Copy:
		return r
	case ir.Neg:
		result.Low, result.High = -r.High, -r.Low
	case ir.Add:
		result.Low, result.High = r.Low+other.Low, r.High+other.High
	case ir.Sub:
		result.Low, result.High = r.Low-other.High, r.High-other.Low
	case ir.Shl:
		if !other.Known || other.Low < 0 || other.High > m.Width()-2 {
			return Range{}
		}
		return r.Compute(m, ir.Mul, Range{1 << other.Low, 1 << other.High, true})
	case ir.Mul:
		a, b, c, d := times(r.Low, other.Low), times(r.Low, other.High), times(r.High, other.Low), times(r.High, other.High)
		result.Low, result.High = min(a, b, c, d), max(a, b, c, d)
	default:
		return Range{}
	}
	if !result.within(m) {
		return Range{}
	}
	return result
}

// times multiplies, and gives a number that is out of every range in place of one that would overflow.
func times(a, b int64) int64 {
	if math.Abs(float64(a)*float64(b)) > 1<<62 {
		return math.MaxInt64
	}
	return a * b
}

// Ranges works out ranges on demand. Each one answers a bounded number of questions about values, and then knows nothing.
type Ranges struct {
	proc *Proc
	fuel int
}

// Ranges starts a search for a few ranges.
func (p *Proc) Ranges() *Ranges { return &Ranges{p, limits.RangeSteps} }

// Int gives the range of a constant.
func (rs *Ranges) Int(n int64) Range {
	if r := exactly(n); r.within(rs.proc.Numbers) {
		return r
	}
	return Range{}
}

// Operand gives the range of an operand of s. An absent one is 0.
func (rs *Ranges) Operand(s ir.Stmt, slot int) Range {
	switch o := rs.proc.Quads[s].Operand(slot); {
	case o.Kind == ir.NameOperand:
		return rs.Value(rs.proc.SSA().Use(s, slot))
	case o.Kind == ir.DerefOperand || o.Kind == ir.TextOperand || o.Value().Kind != ir.IntKind:
		return Range{}
	case o.Kind == ir.AddrOperand: // a name that is passed in may be a cell in the middle of an object
		return Range{Known: rs.proc.Form != ir.Open && !rs.proc.PassesByRef}
	default:
		return rs.Int(o.Value().N)
	}
}

// Value gives the range of v.
func (rs *Ranges) Value(v ssa.Value) Range {
	p, chains := rs.proc, rs.proc.SSA()
	rs.fuel--
	if rs.fuel < 0 || v == ssa.None {
		return Range{}
	}
	if n, ok := p.smallInt(p.Values().Of(v)); ok {
		return exactly(n)
	}
	if c := p.CounterOf(p.Loops().Of(chains.Block(v)), chains.Var(v)); c != nil && slices.Contains(c.Values, v) {
		return rs.counter(c)
	}
	s := chains.Stmt(v)
	switch {
	case s == ir.Nowhere || p.Vars[p.Quads[s].Dst].Type == ir.Real32Type:
		return Range{}
	case p.Vars[p.Quads[s].Dst].Type == ir.RealType && p.Numbers != ir.Reals:
		return Range{}
	case p.Quads[s].Op == ir.Alloc:
		return exactly(0)
	case !p.Quads[s].Op.Computes() || p.Quads[s].Op != ir.Add && p.Quads[s].Op != ir.Copy && !p.Values().Operand(s, 1).IsNumber():
		return Range{}
	}
	return rs.Operand(s, 0).Compute(p.Numbers, p.Quads[s].Op, rs.Operand(s, 1))
}

// Start gives the range of the values with which a counter enters its loop.
func (rs *Ranges) Start(c *Counter) Range {
	start := Range{math.MaxInt64, math.MinInt64, true}
	for _, v := range rs.proc.SSA().Inputs(c.Phi()) {
		if v != ssa.None && !slices.Contains(c.Values, v) {
			start = start.Union(rs.Value(v))
		}
	}
	start.Known = start.Known && start.Low <= start.High
	return start
}

// Counter gives the range of all that a counter holds in its loop. Where no test bounds it, the length of a run does.
func (rs *Ranges) Counter(c *Counter) Range {
	return c.bounds.get(func() Range { return rs.proc.Ranges().counter(c) })
}

func (rs *Ranges) counter(c *Counter) Range {
	p, start := rs.proc, rs.Start(c)
	if !start.Known {
		return Range{}
	}
	for _, t := range p.ExitTests(c) {
		if end := rs.end(t); end.Known {
			return start.Union(end).Union(start.Union(end).Compute(p.Numbers, ir.Add, rs.Int(t.Amount)))
		}
	}
	stride, steady := p.Stride(c)
	if _, count, counted := p.Counted(c.Loop); steady && counted {
		return start.Compute(p.Numbers, ir.Add, Range{0, count.Stays + 1, true}.Compute(p.Numbers, ir.Mul, rs.Int(stride)))
	}
	amounts := exactly(0)
	for _, step := range c.Steps {
		amount := rs.Operand(step.Sum, 1)
		if p.Quads[step.Sum].B == ir.Name(c.Var) {
			amount = rs.Operand(step.Sum, 0)
		}
		if step.Down {
			amount = amount.Compute(p.Numbers, ir.Neg, exactly(0))
		}
		amounts = amounts.Union(amount)
	}
	return start.Compute(p.Numbers, ir.Add, amounts.Compute(p.Numbers, ir.Mul, exactly(limits.LongestRun)))
}

// end gives the range of a value that the counter passes by one step at most.
func (rs *Ranges) end(t ExitTest) Range {
	values := rs.proc.Values()
	if count, ok := rs.proc.TripCount(t); ok {
		return exactly(count.Last)
	}
	if op := t.Rising(); op != ir.Lt && op != ir.Le || !Comparable(values.Of(t.Counter.Phi()), values.Operand(t.Test, 1-t.Slot)) {
		return Range{}
	}
	return rs.Operand(t.Test, 1-t.Slot)
}

// Comparable reports whether the ranges of two values say how they compare: they are numbers, or addresses in one variable.
func Comparable(a, b Lattice) bool {
	return a.IsNumber() && b.IsNumber() || a.Object().Var() != ir.NoVar && a.Object() == b.Object()
}

// Derived gives the range of a derived variable where its counter is in the given range.
func (rs *Ranges) Derived(d *Derived, counter Range) Range {
	a, b := counter, rs.Operand(d.At, 1-d.Slot)
	if d.From != nil {
		a = rs.Derived(d.From, counter)
	}
	if d.Slot == 1 {
		a, b = b, a
	}
	return a.Compute(rs.proc.Numbers, rs.proc.Quads[d.At].Op, b)
}
