package values

import (
	"quad/analysis/facts"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
)

// Algebra applies identities, each only to the kinds of number for which it holds bit for bit.
//
//	y := x * 1    →    y := x
var Algebra = rewrite.Replacing(rule.Rule{
	Name:       "algebra",
	Doc:        message.New("algebra.doc", "An identity makes the operation needless."),
	Title:      message.New("algebra.title", "Simplify expression"),
	Passes:     []string{"algebra"},
	NearMisses: true,
	On:         rule.Computing,
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if q, ok := simplified(c, s); ok {
			return rule.Because(algebraSame, rule.Expr(c.Quads[s]), rule.Expr(q))
		}
		if o, _ := identity(c, s); o.Kind != ir.Absent {
			return rule.Nearly(algebraMayBeReal, rule.Expr(c.Quads[s]), o)
		}
		return rule.Reason{}
	},
}, simplified)

var (
	algebraSame      = message.New("algebra.same", "{expr} is the same as {result}")
	algebraMayBeReal = message.New("algebra.may-be-real", "not simplified: {expr} is {result} for integers, but an operand may be a real, such as -0.0 or NaN")
)

func simplified(c rule.Context, s ir.Stmt) (ir.Quad, bool) {
	if c.Values().IsConst(s) {
		return ir.Quad{}, false
	}
	if o, holds := identity(c, s); holds {
		return rewrite.Copy(c.Quads[s].Dst, o), true
	}
	return undone(c, s)
}

// identity gives the operand or constant that s equals for integers, if any, and whether it does for what s may get.
func identity(c rule.Context, s ir.Stmt) (result ir.Operand, holds bool) {
	q, a, b := c.Quads[s], c.Values().Operand(s, 0), c.Values().Operand(s, 1)
	if q.Op == ir.ToInt && a.IsInt() || q.Op == ir.ToReal && a.Fits(c.Numbers, ir.RealType) {
		return q.A, true
	} else if q.Op.IsUnary() || c.Values().Joins(s) {
		return ir.Operand{}, false
	}
	slot := 0
	if _, constant := a.Const(); constant && q.Op.Commutes() {
		q.A, a, b, slot = q.B, b, a, 1
	}
	if v, constant := b.Const(); constant {
		return identityWithConstant(c, q, a, v, c.IsBoolean(s, slot))
	}
	if !c.SameValue(s, 0, s, 1) {
		return ir.Operand{}, false
	}
	switch q.Op {
	case ir.Sub, ir.BitXor, ir.Ne:
		return ir.IntConst(0), a.IsInt()
	case ir.Lt, ir.Gt:
		return ir.IntConst(0), true
	case ir.Eq, ir.Le, ir.Ge:
		return ir.IntConst(1), a.IsInt()
	case ir.BitAnd, ir.BitOr:
		return q.A, a.IsInt()
	}
	return ir.Operand{}, false
}

func identityWithConstant(c rule.Context, q ir.Quad, a facts.Lattice, v ir.Value, boolean bool) (ir.Operand, bool) {
	switch op := q.Op; {
	case op == ir.And && !v.True(), op == ir.Or && v.True():
		return ir.Const(ir.Bool(v.True())), true
	case boolean && (op == ir.And || op == ir.Or || op == ir.Ne && v == ir.Int(0) || op == ir.Eq && v == ir.Int(1)):
		return q.A, true
	case v == ir.Real(1) && (op == ir.Mul || op == ir.Quo) && a.IsReal():
		return q.A, true
	case v == ir.Int(0):
		switch op {
		case ir.Sub:
			return q.A, true
		case ir.Add: // -0.0 + 0 is 0.0, and school numbers have no -0.0
			return q.A, a.IsInt() || c.Numbers == ir.Reals
		case ir.BitOr, ir.BitXor, ir.Shl, ir.Shr:
			return q.A, a.IsInt()
		case ir.Mul, ir.BitAnd:
			return ir.IntConst(0), a.IsInt() || op == ir.BitAnd
		}
	case v == ir.Int(1):
		switch op {
		case ir.Mul, ir.Quo:
			return q.A, true
		case ir.Div:
			return q.A, a.IsInt()
		case ir.Mod:
			return ir.IntConst(0), a.IsInt()
		}
	}
	return ir.Operand{}, false
}

// undone takes out a negation: not (a < b), not not b, -(-a) and a + (-b).
func undone(c rule.Context, s ir.Stmt) (ir.Quad, bool) {
	q := c.Quads[s]
	if q.Op != ir.Not && q.Op != ir.Neg && q.Op != ir.Add && q.Op != ir.Sub {
		return q, false
	}
	slot := 0
	if q.Op.IsBinary() {
		slot = 1
	}
	if def := c.SSA().Stmt(c.SSA().Use(s, slot)); def == ir.Nowhere || q.Op != ir.Not && c.Quads[def].Op != ir.Neg {
		return q, false
	}
	def, ok := c.Definition(s, slot)
	if !ok {
		return q, false
	}
	inner := c.Quads[def]
	switch {
	case q.Op == ir.Not && inner.Op.IsComparison():
		return ir.Quad{Op: inner.Op.Inverted(), Dst: q.Dst, A: inner.A, B: inner.B}, inner.Op >= ir.Eq || c.Ordered(def)
	case q.Op == ir.Not:
		return rewrite.Copy(q.Dst, inner.A), inner.Op == ir.Not && c.IsBoolean(def, 0)
	case !c.Values().Result(def).IsInt() || !c.Values().Operand(s, 0).IsInt():
		return q, false
	case q.Op == ir.Neg:
		return rewrite.Copy(q.Dst, inner.A), true
	}
	q.Op, q.B = ir.Add+ir.Sub-q.Op, inner.A
	return q, true
}
