package branches

import (
	"quad/analysis/cfg"
	"quad/analysis/limits"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
)

// SettledBranch decides a test of a variable that has several sources, each of which decides it alike.
//
//	   if m == 0 goto E               if m == 0 goto E
//	L: if m == 0 goto X       →    L: m := m - 1
//	   m := m - 1                     if m != 0 goto L
//	   if m != 0 goto L
var SettledBranch = deciding(rule.Rule{
	Name:   "settled",
	Doc:    message.New("settled.doc", "Every way to a conditional jump has decided it alike."),
	Passes: []string{"thread"},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		taken, _ := settled(c, s)
		return rule.Because(settledAlike, outcome(c.Quads[s], taken))
	},
}, settled)

var settledAlike = message.New("settled.alike", "on every way here, {outcome}")

func settled(c rule.Context, s ir.Stmt) (taken, sure bool) {
	chains, join := c.SSA(), cfg.Entry
	for _, v := range chains.Uses(s)[:2] {
		if v != ssa.None && c.Dom().Dominates(join, chains.Block(v)) {
			join = chains.Block(v)
		}
	}
	preds := c.Graph().Pred.Of(join)
	if len(preds) < 2 || len(preds) > limits.WaysIn || c.HasHandlers() {
		return false, false
	}
	for i, from := range preds {
		if !c.Dom().Has(from) {
			continue
		}
		this, known := outcomeFrom(c, s, join, i)
		if !known || sure && this != taken {
			return false, false
		}
		taken, sure = this, true
	}
	return taken, sure
}
