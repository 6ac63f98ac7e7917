package lint

import (
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/ir"
)

// Uninitialized finds
//
//	x := t1 + 1    // nothing assigns t1 on the way here
var Uninitialized = &rule.Rule{
	Doc:     "A temporary or a local is read where no assignment reaches.",
	Finding: &rule.Finding{Code: "uninitialized", Severity: rule.Warning},
	Applies: func(c rule.Context, s ir.Stmt) bool { return unset(c, s) != ir.NoVar },
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		x := unset(c, s)
		if later := c.SSA().Assignments(x); len(later) > 0 {
			return rule.Because("%v is read before it is set: its assignment at %v does not lead here", x, later[0])
		}
		if c.Vars[x].Is(ir.Assigned) {
			return rule.Because("%v is read, but is only set in code that never runs", x)
		}
		return rule.Because("%v is read, but nothing sets it", x)
	},
}

func unset(c rule.Context, s ir.Stmt) ir.Var {
	form := c.SSA()
	for _, v := range form.Uses(s) {
		if form.Kind(v) != ssa.Initial {
			continue
		}
		x := form.Var(v)
		if about := &c.Vars[x]; (about.Is(ir.Temp) || c.Form == ir.Declared) && !about.Is(ir.Param) && !form.Exposed(x) {
			return x
		}
	}
	return ir.NoVar
}
