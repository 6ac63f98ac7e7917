package induction

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/ir"
)

// standIn is a variable that equals factor*counter + offset whenever a block of the counter's loop ends.
type standIn struct {
	of      *facts.Counter
	twin    *facts.Counter // another counter that is stepped along with it
	derived *facts.Derived // or else a derived variable, once that is reduced
	factor  int64
	offset  int64
	plain   bool // the offset is that constant; otherwise it is only known to be fixed
}

// variable gives the name that the stand-in has now.
func (in standIn) variable(c rule.Context) ir.Var {
	if in.twin != nil {
		return in.twin.Var
	}
	return c.Quads[in.derived.At].Dst
}

// twins lists the counters that move in step with one, and that the program needs anyway.
func twins(c rule.Context, counter *facts.Counter) []standIn {
	var found []standIn
	all := c.Counters(counter.Loop)
	for _, twin := range all[:min(len(all), limits.TwinsTried)] {
		if in, ok := asTwin(c, counter, twin); ok && c.SSA().Needed(twin.Phi()) {
			found = append(found, in)
		}
	}
	return found
}

// asTwin gives one counter as the stand-in of another, if they move in step.
func asTwin(c rule.Context, counter, twin *facts.Counter) (standIn, bool) {
	factor, ok := inStep(c, counter, twin)
	if !ok || twin == counter {
		return standIn{}, false
	}
	a, b, ranges := origin(c, c.Entering(counter)), origin(c, c.Entering(twin)), c.Ranges()
	scaled := ranges.Int(a.offset).Union(ranges.Int(a.factor)).Compute(c.Numbers, ir.Mul, ranges.Int(factor))
	return standIn{
		of: counter, twin: twin, factor: factor, offset: c.Numbers.Wrap(b.offset - a.offset*factor),
		plain: scaled.Known && ranges.Int(b.offset).Known && a.class != 0 && a.class == b.class && a.factor*factor == b.factor,
	}, true
}

// inStep reports whether each step of a counter has one of its twin in the same block, larger by the same factor.
func inStep(c rule.Context, counter, twin *facts.Counter) (factor int64, ok bool) {
	if len(counter.Steps) != len(twin.Steps) {
		return 0, false
	}
	for i, step := range counter.Steps {
		a, knownA := step.Amount()
		b, knownB := twin.Steps[i].Amount()
		if !knownA || !knownB || a == 0 || b%a != 0 || !c.Ranges().Int(b).Known || i > 0 && b/a != factor ||
			c.Graph().BlockOf(step.At) != c.Graph().BlockOf(twin.Steps[i].At) {
			return 0, false
		}
		factor = b / a
	}
	return factor, factor != 0
}

// affine is a value as factor*class + offset. A constant has the class -1 and no factor.
type affine struct {
	class          facts.ValueNumber
	factor, offset int64
}

// origin takes the small integer constants out of a value.
func origin(c rule.Context, v ssa.Value) affine {
	small := func(n int64) bool { return -1<<10 <= n && n <= 1<<10 }
	if value, ok := c.Values().Of(v).Const(); ok && value.Kind == ir.IntKind {
		return affine{class: -1, offset: value.N}
	}
	a := affine{c.Numbering().Of(v), 1, 0}
	for range limits.OriginSteps {
		s := c.SSA().Stmt(ssa.Value(a.class))
		if s == ir.Nowhere || c.Values().Converts(s) {
			break
		}
		q := &c.Quads[s]
		link, ok := rewrite.AsLinear(q)
		slot := slices.Index([]ir.Operand{q.A, q.B}, link.X)
		if !ok || link.X.Kind != ir.NameOperand || !c.Values().Operand(s, 1-slot).IsInt() || !small(link.Factor) || !small(link.Offset) {
			break
		}
		a.class, _ = c.Numbering().Operand(s, slot)
		a.factor, a.offset = a.factor*link.Factor, a.offset+a.factor*link.Offset
	}
	return a
}

// derivedStandIn gives d as a stand-in, or the link of its chain whose factor is no constant integer.
func derivedStandIn(c rule.Context, counter *facts.Counter, d *facts.Derived) (in standIn, unknown *facts.Derived) {
	in = standIn{of: counter, derived: d, factor: 1, plain: true}
	ranges := c.Ranges()
	for _, link := range d.Chain() {
		by := link.Multiplier(c.Proc)
		if by.Kind != ir.ConstOperand || by.Value().Kind != ir.IntKind || !ranges.Int(in.factor).Compute(c.Numbers, ir.Mul, ranges.Int(by.Value().N)).Known {
			return in, link
		}
		in.factor *= by.Value().N
		q := link.Apply(c.Proc, ir.IntConst(in.offset))
		offset, err := ir.Eval(c.Numbers, q.Op, q.A.Value(), q.B.Value())
		constant := link.Other.Kind == ir.ConstOperand || q.Op.IsUnary()
		in.offset, in.plain = offset.N, in.plain && constant && err == nil && offset.Kind == ir.IntKind
	}
	return in, nil
}

// exact reports whether the stand-in and its counter are integers that never round.
func (in standIn) exact(c rule.Context) bool {
	if in.twin != nil {
		return countsExactly(c, in.of) && countsExactly(c, in.twin)
	}
	return addsUp(c, in.of, in.derived)
}

// fits reports whether the stand-in cannot overflow while its counter is in a range, so that the two keep one order.
func (in standIn) fits(c rule.Context, counter facts.Range) bool {
	m, ranges := c.Numbers, c.Ranges()
	switch {
	case in.plain:
		return counter.Compute(m, ir.Mul, ranges.Int(in.factor)).Compute(m, ir.Add, ranges.Int(in.offset)).Known
	case in.twin != nil:
		return counter.Compute(m, ir.Sub, ranges.Start(in.of)).Compute(m, ir.Mul, ranges.Int(in.factor)).Compute(m, ir.Add, ranges.Start(in.twin)).Known
	}
	return ranges.Derived(in.derived, counter).Known
}

// image computes in front of the loop what the stand-in is when its counter has some value.
func (u *preheaders) image(in standIn, value ir.Operand) ir.Operand {
	l, base := in.of.Loop, ir.IntConst(in.offset)
	switch {
	case in.plain:
	case in.twin != nil:
		value, base = u.compute(l, ir.Sub, value, u.start(in.of)), u.start(in.twin)
	default:
		return u.replay(l, in.derived.Chain(), value)
	}
	distance := u.compute(l, ir.Mul, value, ir.IntConst(in.factor))
	if distance == ir.IntConst(0) && base.Kind == ir.NameOperand { // the twin itself will not keep its first value
		return u.hold(l, base)
	}
	return u.compute(l, ir.Add, base, distance)
}
