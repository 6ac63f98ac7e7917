package opt

import (
	"quad/analysis/facts"
	"quad/analysis/loop"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/ir"
)

func explainInduction(c rule.Context, s ir.Stmt) rule.Reason {
	q, counter := &c.Quads[s], counterAt(c, s)
	if counter == nil {
		if c.LoopOf(s) == loop.None || !addsToItself(q) {
			return rule.Reason{}
		}
		why := explainNoCounter(c, "", c.LoopOf(s), q.Dst)
		why.Near = false
		return why
	}
	e, why := planElimination(c, counter)
	if why.Empty() && e.saved(c, false) <= 0 {
		why = rule.Because("keeping up what is computed from %v would take as many statements as it saves", counter.Var)
	}
	if isKept(c, counter) {
		return explainKept(c, counter, why)
	} else if why.Empty() {
		return e.explain(c)
	}
	return why
}

func (e elimination) explain(c rule.Context) rule.Reason {
	if len(e.tests) == 0 {
		return rule.Because("%v only serves to compute other variables, which additions can keep up without it", e.counter.Var)
	}
	return rule.Because("%v is not needed: the test at %v can read %v, which moves in step with it", e.counter.Var, e.tests[0].at, e.standIn.variable(c))
}

// explainKept names what reads the counter itself, unless that only comes after the loop and there is a worse obstacle.
func explainKept(c rule.Context, counter *facts.Counter, otherwise rule.Reason) rule.Reason {
	form, x, after := c.SSA(), counter.Var, ir.Nowhere
	for _, user := range counter.Others[:min(len(counter.Others), stepsExplained)] {
		switch s := form.Stmt(user); {
		case user == ssa.None || isTestIn(c, counter, user):
		case s == ir.Nowhere:
			after = max(after, firstReader(c, user, func(ir.Stmt) bool { return true }))
		case c.Loops().Encloses(counter.Loop, c.LoopOf(s)):
			return rule.Because("%v itself is read at %v", x, s)
		default:
			after = s
		}
	}
	// Where the rest is right with exact arithmetic, that action is offered once the counter is dead.
	exact := c
	exact.Exact = true
	if e, why := planElimination(exact, counter); !why.Empty() || e.saved(exact, false) <= 0 {
		otherwise.Near = false
		return otherwise
	}
	if after != ir.Nowhere {
		return rule.Nearly(notEliminated+"%v is read at %v, after the loop", x, after)
	}
	why := whyWatched(c, x, notEliminated)
	why.Near = true
	return why
}
