package opt

import (
	"quad/analysis/loop"
	"quad/analysis/rule"
	"quad/ir"
)

func explainHoist(c rule.Context, s ir.Stmt) rule.Reason {
	q, l := c.Quads[s], c.LoopOf(s)
	if left := leaves(c.Proc)[s]; left != loop.None {
		header := c.Loops().Loops[left].Header
		return rule.Because("%v is the same on every round of the loop at %v, so it can be computed once, before %v",
			rule.Expr(q), header, c.Graph().First(header))
	}
	if l == loop.None {
		return rule.Because("this statement is in no natural loop")
	}
	m, why := hoistObstacle(c, s)
	switch why {
	case operandVaries:
		return explainVarying(c, s, m.varying(s, l))
	case cellVaries:
		return rule.Nearly("not hoisted: %v may be changed at %v", rule.Expr(q), c.Classes().WriterIn(l, s))
	case assignedTwice:
		others := c.AssignmentsIn(l, q.Dst)
		if others[0] == s {
			others = others[1:]
		}
		return rule.Nearly("not hoisted: %v is also assigned at %v", q.Dst, others[0])
	case changedUnseen:
		return rule.Nearly("not hoisted: a call or a store in the loop may change %v", q.Dst)
	case liveAtHeader:
		return explainLive(c, s, l)
	case mayFaultEarly:
		return rule.Nearly("not hoisted: %v may fault, and after %v the loop may skip it or write something first",
			rule.Expr(q), c.Graph().First(c.Loops().Loops[l].Header))
	}
	return rule.Nearly("not hoisted: the loop starts at the edge of a try, where there is no room for a preheader")
}

func explainVarying(c rule.Context, s ir.Stmt, slot int) rule.Reason {
	o := c.Quads[s].Operand(slot)
	if changes := c.AssignmentsIn(c.LoopOf(s), o.Var()); len(changes) > 0 {
		return rule.Because("%v changes in the loop, at %v", o.Var(), changes[0])
	}
	return rule.Because("%v may be changed in the loop, by a call or a store", o)
}

func explainLive(c rule.Context, s ir.Stmt, l loop.ID) rule.Reason {
	x := c.Quads[s].Dst
	old := c.SSA().Phi(x, c.Loops().Loops[l].Header)
	if reader := firstReader(c, old, func(reader ir.Stmt) bool { return c.Loops().Encloses(l, c.LoopOf(reader)) }); reader != ir.Nowhere {
		return rule.Nearly("not hoisted: %v is read at %v before this assignment", x, reader)
	}
	if reader := firstReader(c, old, func(ir.Stmt) bool { return true }); reader != ir.Nowhere {
		return rule.Nearly("not hoisted: %v is read at %v, and the loop can be left before this assignment", x, reader)
	}
	why := whyWatched(c, x, "not hoisted: the loop can be left before this assignment, and ")
	why.Near = true
	return why
}
