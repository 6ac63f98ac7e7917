package opt

import (
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/ir"
)

// CommonSubexpression reuses a value that every path has already computed, loaded or stored.
//
//	T1 := 4*I         T1 := 4*I
//	T4 := 4*I    →    T4 := T1
var CommonSubexpression = replacing(rule.Rule{
	Doc:     "A variable already holds the value of the expression.",
	Title:   "Reuse common subexpression",
	Finding: &rule.Finding{Code: "common-subexpression", Severity: rule.Hint},
	On:      rule.Computing | rule.Ops(ir.Load),
	Explain: explainReuse,
}, reused)

func reused(c rule.Context, s ir.Stmt) (ir.Quad, bool) {
	classes := c.Classes()
	if holder := classes.Holder(s); holder != ssa.None {
		return copyOf(c.Quads[s].Dst, ir.Name(c.SSA().Var(holder))), !c.Values().IsConst(s)
	}
	if classes.Source(s) == ir.Nowhere {
		return ir.Quad{}, false
	}
	literal, ok := classes.Literal(classes.Of(ssa.Def(s)))
	return copyOf(c.Quads[s].Dst, literal), ok
}

func explainReuse(c rule.Context, s ir.Stmt) rule.Reason {
	form, classes, expr := c.SSA(), c.Classes(), rule.Expr(c.Quads[s])
	q, ok := reused(c, s)
	source, holder := classes.Source(s), classes.Holder(s)
	switch {
	case c.Values().IsConst(s):
		return rule.Reason{}
	case ok && source != ir.Nowhere && c.Quads[source].Op == ir.Store:
		return rule.Because("%v is %v, which was stored there at %v", expr, q.A, source)
	case ok && form.Stmt(holder) != ir.Nowhere:
		return rule.Because("%v is already in %v, from %v", expr, q.A, form.Stmt(holder))
	case ok:
		return rule.Because("%v is already in %v on every path to here", expr, q.A)
	}
	if earlier := classes.Before(s); form.Stmt(earlier) != ir.Nowhere {
		if again := form.Stmt(form.At(form.Var(earlier), form.Before(s))); again != ir.Nowhere {
			return rule.Nearly("not reused: %v held this value until it was assigned again at %v", form.Var(earlier), again)
		}
		return rule.Nearly("not reused: %v gets this value at %v, but may have changed since", form.Var(earlier), form.Stmt(earlier))
	}
	return explainChanged(c, s)
}

// explainChanged looks back through the block for the same text, and names what has changed its value since.
func explainChanged(c rule.Context, s ir.Stmt) rule.Reason {
	q, changer := c.Quads[s], ir.Nowhere
	for earlier := s - 1; earlier >= max(c.Graph().First(c.Graph().BlockOf(s)), s-stepsExplained); earlier-- {
		e := &c.Quads[earlier]
		assignsOperand := e.Dst != ir.NoVar && (e.Dst == q.A.Reads() || e.Dst == q.B.Reads())
		if e.Op == q.Op && e.A == q.A && e.B == q.B && changer != ir.Nowhere && !assignsOperand {
			return rule.Nearly("not reused: %v may change at %v, after it was computed at %v", rule.Expr(q), changer, earlier)
		}
		if assignsOperand || q.Op == ir.Load && c.Classes().MayChange(earlier, c.Classes().Location(s)) {
			changer = earlier
		}
	}
	return rule.Because("%v is not computed on every path to here", rule.Expr(q))
}
