package opt

import (
	"quad/analysis/rule"
	"quad/ir"
	"quad/ir/edit"
)

// SplitBranch tests the two sides of an and, or of an or, one after the other.
//
//	t := a and b               ifFalse a goto L
//	ifFalse t goto L     →     ifFalse b goto L
var SplitBranch = &rule.Rule{
	Doc:     "A jump tests an and or an or that nothing else reads.",
	Title:   "Simplify jump: test each side in turn",
	On:      rule.Ops(ir.If),
	Applies: splits,
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if !splits(c, s) {
			return rule.Reason{}
		}
		return rule.Because("the first side of %v may already decide this jump", rule.Expr(c.Quads[producer(c, s, 0)]))
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			first, second := sides(c, s)
			if first.Negated != second.Negated {
				first.Target = b.NewLabel("")
				b.PutLabel(edit.After(s), first.Target)
			}
			first, _ = spelledBranch(c, first, s)
			second, _ = spelledBranch(c, second, s)
			b.InsertLike(edit.Before(s), first, s)
			b.Replace(s, second)
		}
	},
}

func splits(c rule.Context, s ir.Stmt) bool {
	def, ok := definition(c, s, 0)
	if !ok || c.Quads[s].Rel != ir.Nop || c.Quads[def].Op != ir.And && c.Quads[def].Op != ir.Or || !readOnce(c, def) || c.LoopOf(def) != c.LoopOf(s) {
		return false
	}
	first, second := sides(c, s)
	_, firstOK := spelledBranch(c, first, s)
	_, secondOK := spelledBranch(c, second, s)
	return firstOK && secondOK
}

// sides gives a jump that is taken when the first side decides the whole, and the jump on the second side.
func sides(c rule.Context, s ir.Stmt) (first, second ir.Quad) {
	both := &c.Quads[producer(c, s, 0)]
	first, second = c.Quads[s], c.Quads[s]
	first.A, first.Negated, second.A = both.A, both.Op == ir.And, both.B
	return first, second
}
