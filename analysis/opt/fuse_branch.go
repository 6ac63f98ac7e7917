package opt

import (
	"quad/analysis/rule"
	"quad/ir"
)

// FuseBranch moves a comparison or a negation into the jump that tests it.
//
//	t := a < b
//	if t goto L    →    if a < b goto L
var FuseBranch = replacing(rule.Rule{
	Doc:   "A jump tests a value that it could compare for itself.",
	Title: "Simplify jump: test the comparison directly",
	On:    rule.Ops(ir.If),
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if _, ok := fused(c, s); !ok {
			return rule.Reason{}
		}
		def, _ := definition(c, s, 0)
		return rule.Because("%v is %v, from %v, which the jump can test directly", c.Quads[s].A, rule.Expr(c.Quads[def]), def)
	},
}, fused)

func fused(c rule.Context, s ir.Stmt) (ir.Quad, bool) {
	q := c.Quads[s]
	if !isBoolean(c, s, 0) {
		return q, false
	}
	def, ok := definition(c, s, 0)
	if q.Rel != ir.Nop {
		// A test of 0 or 1 against a constant is a test of its truth, one way round or the other.
		v, constant := c.Values().Operand(s, 1).Const()
		onTrue, onFalse := ir.Compare(c.Numbers, q.Rel, ir.Int(1), v), ir.Compare(c.Numbers, q.Rel, ir.Int(0), v)
		ok, q.Negated = ok && constant && onTrue != onFalse, q.Negated != onFalse
	}
	switch test := &c.Quads[def]; {
	case ok && test.Op == ir.Not:
		q.Rel, q.A, q.B, q.Negated = ir.Nop, test.A, ir.Operand{}, !q.Negated
	case ok && test.Op.IsComparison():
		q.Rel, q.A, q.B = test.Op, test.A, test.B
	default:
		return q, false
	}
	return spelledBranch(c, q, def)
}
