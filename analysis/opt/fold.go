package opt

import (
	"quad/analysis/rule"
	"quad/ir"
	"quad/ir/edit"
)

// Fold computes an expression whose operands are always the same.
//
//	T0 := 3.14         T0 := 3.14
//	T1 := 2*T0    →    T1 := 6.28
var Fold = replacing(rule.Rule{
	Doc:     "An expression always has the same value.",
	Title:   "Fold constant",
	Finding: &rule.Finding{Code: "constant-expression", Severity: rule.Hint},
	On:      rule.Computing,
	Explain: explainFold,
}, folded)

func folded(c rule.Context, s ir.Stmt) (ir.Quad, bool) {
	if !c.Values().IsConst(s) {
		return ir.Quad{}, false
	}
	v, _ := c.Values().Result(s).Const()
	return copyOf(c.Quads[s].Dst, ir.Const(v)), v.Finite()
}

func explainFold(c rule.Context, s ir.Stmt) rule.Reason {
	q := c.Quads[s]
	var operands [2]ir.Value
	for slot := range operands {
		v, ok := c.Values().Operand(s, slot).Const()
		if !ok {
			return rule.Because("%v is not a constant", q.Operand(slot))
		}
		operands[slot] = v
	}
	v, err := ir.Eval(c.Numbers, q.Op, operands[0], operands[1])
	switch {
	case err != nil:
		return rule.Nearly("not folded: %v faults (%v)", rule.Expr(q), err)
	case !c.Values().Runs(c.Graph().BlockOf(s)):
		return rule.Because("a constant condition keeps this statement from ever running")
	case !v.Finite() || !c.Spells(copyOf(q.Dst, ir.Const(v))):
		return rule.Nearly("not folded: %v is %v, which this notation cannot write", rule.Expr(q), v)
	}
	return rule.Because("%v is always %v", rule.Expr(q), ir.Const(v))
}

// FoldBranch decides a conditional jump that always goes the same way.
//
//	n := 0                   n := 0
//	if n < 1 goto L     →    goto L
var FoldBranch = &rule.Rule{
	Doc:     "A conditional jump always goes the same way.",
	Title:   "Fold constant condition",
	Finding: &rule.Finding{Code: "constant-condition", Severity: rule.Hint},
	On:      rule.Ops(ir.If),
	Applies: func(c rule.Context, s ir.Stmt) bool {
		_, sure := c.Values().Branch(s)
		return sure
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		q := c.Quads[s]
		taken, sure := c.Values().Branch(s)
		switch {
		case !sure:
			return rule.Because("%v is not a constant", rule.Expr(q))
		case taken:
			return rule.Because("%v is always %v, so this jump is always taken", rule.Expr(q), !q.Negated)
		}
		return rule.Because("%v is always %v, so this jump is never taken", rule.Expr(q), q.Negated)
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			taken, _ := c.Values().Branch(s)
			decide(c, s, taken, b)
		}
	},
}

// decide replaces a conditional jump by what it is known to do.
func decide(c rule.Context, s ir.Stmt, taken bool, b *edit.Batch) {
	if taken {
		b.Replace(s, jumpTo(c.Quads[s].Target))
	} else {
		b.Delete(s)
	}
}
