package opt

import (
	"cmp"
	"math"

	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/ir"
)

// Reassociate joins two integer operations into one. Integers wrap, so the grouping does not show in the result.
//
//	t := i + 1
//	x := t - 3    →    x := i - 2
var Reassociate = replacing(rule.Rule{
	Doc:   "Two operations on integers come to the same as one.",
	Title: "Simplify expression: join the operations",
	On:    rule.Ops(ir.Add, ir.Sub, ir.Mul, ir.Eq, ir.Ne, ir.If),
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if q, ok := reassociated(c, s); ok {
			return rule.Because("for integers, %v is the same as %v", rule.Expr(c.Quads[s]), rule.Expr(q))
		}
		return rule.Reason{}
	},
}, reassociated)

func reassociated(c rule.Context, s ir.Stmt) (ir.Quad, bool) {
	q := c.Quads[s]
	if !wraps(c, s) || c.Values().IsConst(s) {
		return q, false
	}
	for slot := range 2 {
		def, holds := definition(c, s, slot)
		if def == ir.Nowhere || !wraps(c, def) {
			continue
		}
		if other, ok := cancelled(c, s, slot, def); ok {
			return copyOf(q.Dst, other), true
		}
		if joined, ok := withConstantsJoined(c, s, slot, def); ok && holds {
			return joined, true
		}
	}
	return q, false
}

// wraps reports whether s works on two integers of a fixed width.
func wraps(c rule.Context, s ir.Stmt) bool {
	return c.Numbers != ir.Reals && !c.Quads[s].Derefs() && c.Values().Operand(s, 0).IsInt() && c.Values().Operand(s, 1).IsInt()
}

// cancelled gives a for (a + b) - b, (a - b) + b and b - (b - a), where def is the inner operation.
func cancelled(c rule.Context, s ir.Stmt, slot int, def ir.Stmt) (ir.Operand, bool) {
	outer, inner := c.Quads[s].Op, c.Quads[def].Op
	for side := range 2 {
		cancels := outer == ir.Sub && slot == 0 && inner == ir.Add ||
			outer == ir.Add && inner == ir.Sub && side == 1 ||
			outer == ir.Sub && slot == 1 && inner == ir.Sub && side == 0
		if cancels && sameValue(c, def, side, s, 1-slot) {
			v := c.SSA().Use(def, 1-side)
			return c.Quads[def].Operand(1 - side), v == ssa.None || c.SSA().Holds(v, c.SSA().Before(s))
		}
	}
	return ir.Operand{}, false
}

// linear is factor*x + offset.
type linear struct {
	x              ir.Operand
	factor, offset int64
}

// asLinear reads a statement with one constant operand.
func asLinear(q *ir.Quad) (l linear, ok bool) {
	x, k := q.A, q.B
	if x.Kind == ir.ConstOperand {
		x, k = k, x
	}
	switch n := k.Value().N; {
	case k.Kind != ir.ConstOperand || x.Kind == ir.ConstOperand:
	case q.Op == ir.Add:
		return linear{x, 1, n}, true
	case q.Op == ir.Sub && k == q.B:
		return linear{x, 1, -n}, true
	case q.Op == ir.Sub:
		return linear{x, -1, n}, true
	case q.Op == ir.Mul:
		return linear{x, n, 0}, true
	}
	return l, false
}

// quad gives the one statement that computes l, if there is one.
func (l linear) quad(m ir.Numbers, dst ir.Var) (ir.Quad, bool) {
	factor, offset := m.Wrap(l.factor), m.Wrap(l.offset)
	switch {
	case factor == 1 && offset < 0 && offset > math.MinInt32:
		return ir.Quad{Op: ir.Sub, Dst: dst, A: l.x, B: ir.IntConst(-offset)}, true
	case factor == 1:
		return ir.Quad{Op: ir.Add, Dst: dst, A: l.x, B: ir.IntConst(offset)}, true
	case factor == -1:
		return ir.Quad{Op: ir.Sub, Dst: dst, A: ir.IntConst(offset), B: l.x}, true
	}
	return ir.Quad{Op: ir.Mul, Dst: dst, A: l.x, B: ir.IntConst(factor)}, offset == 0
}

func withConstantsJoined(c rule.Context, s ir.Stmt, slot int, def ir.Stmt) (ir.Quad, bool) {
	q, inner := c.Quads[s], &c.Quads[def]
	first, isLinear := asLinear(inner)
	if rel := cmp.Or(q.Rel, q.Op); rel == ir.Eq || rel == ir.Ne {
		other := q.Operand(1 - slot)
		switch {
		case other == ir.IntConst(0) && inner.Op == ir.Sub && !isLinear:
			q.A, q.B = inner.A, inner.B
		case other.Kind == ir.ConstOperand && isLinear && first.factor == 1:
			q.A, q.B = first.x, ir.IntConst(c.Numbers.Wrap(other.Value().N-first.offset))
		default:
			return q, false
		}
		return q, readOnce(c, def)
	}
	second, ok := asLinear(&q)
	if !ok || !isLinear {
		return q, false
	}
	return linear{first.x, first.factor * second.factor, first.offset*second.factor + second.offset}.quad(c.Numbers, q.Dst)
}
