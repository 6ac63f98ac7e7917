package opt

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/loop"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/ir"
)

const noRoomAtTry = "the loop starts at the edge of a try, where there is no room for a preheader"

func explainStrength(c rule.Context, s ir.Stmt) rule.Reason {
	q := c.Quads[s]
	counter, d := c.DerivedAt(s)
	switch {
	case c.LoopOf(s) == loop.None:
		return rule.Because("this statement is in no natural loop")
	case d == nil:
		return explainUnderived(c, s)
	case !canPrecede(c, counter.Loop):
		return rule.Nearly("not reduced: " + noRoomAtTry)
	case !reduces(c, counter, d):
		return explainInexact(c, "not reduced: ", counter, d)
	}
	return rule.Because("%v moves in step with the induction variable %v, so an addition after %v can keep it up",
		rule.Expr(q), counter.Var, counter.Steps[0].At)
}

// explainInexact names the operand for which adding up may differ from multiplying.
func explainInexact(c rule.Context, prefix string, counter *facts.Counter, d *facts.Derived) rule.Reason {
	culprit, at := ir.Name(counter.Var), counter.Steps[0].At
	if countsExactly(c, counter) {
		chain := d.Chain()
		link := chain[slices.IndexFunc(chain, func(link *facts.Derived) bool { return !addsUp(c, counter, link) })]
		culprit, at = link.Other, link.At
	}
	if c.Numbers == ir.Reals {
		return rule.Nearly(prefix+"%v at %v may be a fraction or very large, and then sums round differently from %v", culprit, at, rule.Expr(c.Quads[d.At]))
	}
	return rule.Nearly(prefix+"%v at %v may be a real, and then sums round differently from %v", culprit, at, rule.Expr(c.Quads[d.At]))
}

// explainUnderived says why a product in a loop is no derived induction variable.
func explainUnderived(c rule.Context, s ir.Stmt) rule.Reason {
	q, l := c.Quads[s], c.LoopOf(s)
	_, fixedA := c.Fixed(l, s, 0)
	_, fixedB := c.Fixed(l, s, 1)
	varying := q.A
	switch {
	case fixedA && fixedB:
		return rule.Because("%v does not change in the loop", rule.Expr(q))
	case !fixedA && !fixedB:
		return rule.Because("both %v and %v may change in the loop", q.A, q.B)
	case q.Op == ir.Shl && (fixedA || q.B.Kind != ir.ConstOperand):
		return rule.Because("the shift count %v is not a constant", q.B)
	case fixedA:
		varying = q.B
	}
	switch x := varying.Var(); {
	case varying.Kind != ir.NameOperand || x == q.Dst:
	case c.CounterOf(l, x) == nil:
		return explainNoCounter(c, "not reduced: ", l, x)
	case c.Values().Converts(s):
		return rule.Nearly("not reduced: the declared type of %v may convert %v", q.Dst, rule.Expr(q))
	}
	return rule.Because("%v is not a fixed multiple of an induction variable", rule.Expr(q))
}

// explainNoCounter says why x is no basic induction variable of l. That is a near miss if the loop does step x.
func explainNoCounter(c rule.Context, prefix string, l loop.ID, x ir.Var) rule.Reason {
	form, culprit := c.SSA(), c.NoStep(l, x)
	at := form.Stmt(culprit)
	var why rule.Reason
	switch {
	case culprit == ssa.None:
		return rule.Because("%v is no induction variable of this loop", x)
	case at == ir.Nowhere && form.Cause(culprit) != ir.Nowhere:
		why = rule.Because("%v is no induction variable, since %v may change it", x, form.Cause(culprit))
	case at == ir.Nowhere:
		why = rule.Because("%v is no induction variable, since a call or a store in the loop may change it", x)
	case addsToItself(&c.Quads[at]) && c.Values().Converts(at):
		why = rule.Because("%v is no induction variable, since its declared type may convert the sum at %v", x, at)
	default:
		why = rule.Because("%v is no induction variable, since %v does not change it by a fixed amount", x, at)
	}
	assignments := c.AssignmentsIn(l, x)
	if slices.ContainsFunc(assignments[:min(len(assignments), stepsExplained)], func(s ir.Stmt) bool {
		q := &c.Quads[s]
		return addsToItself(q) && (q.A.Kind == ir.ConstOperand || q.B.Kind == ir.ConstOperand)
	}) {
		why.Format, why.Near = prefix+why.Format, true
	}
	return why
}

func addsToItself(q *ir.Quad) bool {
	return (q.Op == ir.Add || q.Op == ir.Sub) && q.A == ir.Name(q.Dst) || q.Op == ir.Add && q.B == ir.Name(q.Dst)
}
