package branches

import (
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
)

// ImpliedBranch decides a conditional jump by one that every path to it has passed.
//
//	if x <= 0 goto E         if x <= 0 goto E
//	if x == 0 goto L    →
var ImpliedBranch = deciding(rule.Rule{
	Name:   "implied",
	Doc:    message.New("implied.doc", "An earlier test has already decided a conditional jump."),
	Title:  message.New("implied.title", "Simplify jump: an earlier test decides it"),
	Passes: []string{"jumps"},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if taken, by := implied(c, s); by != ir.Nowhere {
			return rule.Because(impliedDecided, by, outcome(c.Quads[s], taken))
		}
		return rule.Reason{}
	},
}, func(c rule.Context, s ir.Stmt) (taken, sure bool) {
	taken, by := implied(c, s)
	return taken, by != ir.Nowhere
})

var impliedDecided = message.New("implied.decided", "after the test at {place}, {outcome}")

func implied(c rule.Context, s ir.Stmt) (taken bool, by ir.Stmt) {
	g := c.Graph()
	t, ok := c.ConditionOf(s)
	if !ok {
		return false, ir.Nowhere
	}
	return t.DecidedAbove(c.Proc, g.BlockOf(s))
}
