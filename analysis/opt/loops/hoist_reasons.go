package loops

import (
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
)

var (
	hoistInvariant       = message.New("hoist.invariant", "{expr} is the same on every round of the loop at {header}, so it can be computed once, before {place}")
	hoistCellChanges     = message.New("hoist.cell-changes", "not hoisted: {expr} may be changed at {place}")
	hoistAssignedTwice   = message.New("hoist.assigned-twice", "not hoisted: {x} is also assigned at {place}")
	hoistChangedUnseen   = message.New("hoist.changed-unseen", "not hoisted: a call or a store in the loop may change {x}")
	hoistMayFault        = message.New("hoist.may-fault", "not hoisted: {expr} may fault, and after {place} the loop may skip it or write something first")
	hoistOperandAssigned = message.New("hoist.operand-assigned", "{x} changes in the loop, at {place}")
	hoistOperandChanges  = message.New("hoist.operand-changes", "{operand} may be changed in the loop, by a call or a store")
	hoistReadFirst       = message.New("hoist.read-first", "not hoisted: {x} is read at {place} before this assignment")
	hoistReadAfter       = message.New("hoist.read-after", "not hoisted: {x} is read at {place}, and the loop can be left before this assignment")
	hoistUndeclared      = message.New("hoist.undeclared", "not hoisted: a name would then stand above its DEC")
	hoistRefused         = message.New("hoist.refused", "not hoisted: {reason}")
	hoistLeftEarly       = message.New("hoist.left-early", "not hoisted: the loop can be left before this assignment, and {reason}")
)

func explainHoist(c rule.Context, s ir.Stmt) rule.Reason {
	q, l := c.Quads[s], c.LoopOf(s)
	if left := leaves(c.Proc)[s]; left != loop.None {
		header := c.Loop(left).Header
		return rule.Because(hoistInvariant,
			rule.Expr(q), header, c.Graph().First(header))
	}
	if l == loop.None {
		return rule.Because(rewrite.NoLoop)
	}
	m, why := hoistObstacle(c, s)
	switch why {
	case operandVaries:
		return explainVarying(c, s, m.varying(s, l))
	case cellVaries:
		return rule.Nearly(hoistCellChanges, rule.Expr(q), c.Numbering().WriterIn(l, s))
	case assignedTwice:
		others := c.AssignmentsIn(l, q.Dst)
		if others[0] == s {
			others = others[1:]
		}
		return rule.Nearly(hoistAssignedTwice, q.Dst, others[0])
	case changedUnseen:
		return rule.Nearly(hoistChangedUnseen, q.Dst)
	case liveAtHeader:
		return explainLive(c, s, l)
	case declaredLater:
		return rule.Nearly(hoistUndeclared)
	case mayFaultEarly:
		return rule.Nearly(hoistMayFault,
			rule.Expr(q), c.Graph().First(c.Loop(l).Header))
	}
	return rule.Because(rewrite.NoPreheader).Within(hoistRefused)
}

func explainVarying(c rule.Context, s ir.Stmt, slot int) rule.Reason {
	o := c.Quads[s].Operand(slot)
	if changes := c.AssignmentsIn(c.LoopOf(s), o.Var()); len(changes) > 0 {
		return rule.Because(hoistOperandAssigned, o.Var(), changes[0])
	}
	return rule.Because(hoistOperandChanges, o)
}

func explainLive(c rule.Context, s ir.Stmt, l loop.ID) rule.Reason {
	x := c.Quads[s].Dst
	old := c.SSA().Phi(x, c.Loop(l).Header)
	if reader := c.FirstReader(old, func(reader ir.Stmt) bool { return c.Loops().Encloses(l, c.LoopOf(reader)) }); reader != ir.Nowhere {
		return rule.Nearly(hoistReadFirst, x, reader)
	}
	if reader := c.FirstReader(old, func(ir.Stmt) bool { return true }); reader != ir.Nowhere {
		return rule.Nearly(hoistReadAfter, x, reader)
	}
	return rewrite.WhyLive(c, x).Within(hoistLeftEarly)
}
