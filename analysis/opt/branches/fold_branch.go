package branches

import (
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// FoldBranch decides a conditional jump that always goes the same way.
//
//	n := 0                   n := 0
//	if n < 1 goto L     →    goto L
var FoldBranch = deciding(rule.Rule{
	Name:    "fold-branch",
	Doc:     message.New("fold-branch.doc", "A conditional jump always goes the same way."),
	Title:   message.New("fold-branch.title", "Fold constant condition"),
	Passes:  []string{"fold", "constants", "jumps"},
	Finding: &rule.Finding{Code: "constant-condition", Severity: rule.Hint},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		q := c.Quads[s]
		taken, sure := c.Values().Branch(s)
		switch {
		case !sure:
			return rule.Because(foldBranchVaries, rule.Expr(q))
		case q.Negated:
			return explainNegated(c, s, taken)
		case taken:
			return rule.Because(foldBranchTaken, outcome(q, taken))
		}
		return rule.Because(foldBranchNotTaken, outcome(q, taken))
	},
}, func(c rule.Context, s ir.Stmt) (taken, sure bool) { return c.Values().Branch(s) })

var (
	foldBranchVaries   = message.New("fold-branch.varies", "{test} is not a constant")
	foldBranchTaken    = message.New("fold-branch.taken", "{outcome}, so this jump is always taken")
	foldBranchNotTaken = message.New("fold-branch.not-taken", "{outcome}, so this jump is never taken")
	foldBranchGoesOn   = message.New("fold-branch.goes-on", "{outcome}, so control always goes on at {place}")
	foldBranchEnds     = message.New("fold-branch.ends", "{outcome}, so control always goes to the end")
	testAlwaysTrue     = message.New("test.always-true", "{test} is always true")
	testAlwaysFalse    = message.New("test.always-false", "{test} is always false")
)

// explainNegated says where control goes. "Taken" would mislead, since notations spell a jump on a failed test
// in many ways, some of them as a test that skips a second jump.
func explainNegated(c rule.Context, s ir.Stmt, taken bool) rule.Reason {
	next := s + 1
	if taken {
		next = c.Quads[s].Target
	}
	next = c.Destination(c.Land(next))
	if next == c.End() {
		return rule.Because(foldBranchEnds, outcome(c.Quads[s], taken))
	}
	return rule.Because(foldBranchGoesOn, outcome(c.Quads[s], taken), next)
}

// deciding completes a rule that replaces a conditional jump by what it is known to do.
func deciding(r rule.Rule, decide func(rule.Context, ir.Stmt) (taken, sure bool)) *rule.Rule {
	r.On = rule.Ops(ir.If)
	r.Applies = func(c rule.Context, s ir.Stmt) bool { _, sure := decide(c, s); return sure }
	r.Rewrite = func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			if taken, _ := decide(c, s); taken {
				b.Replace(s, rewrite.Goto(c.Quads[s].Target))
			} else {
				b.Delete(s)
			}
		}
	}
	return &r
}

// outcome says how the test of the conditional jump q comes out, given which way the jump goes.
func outcome(q ir.Quad, taken bool) message.Text {
	if taken != q.Negated {
		return testAlwaysTrue.With(rule.Expr(q))
	}
	return testAlwaysFalse.With(rule.Expr(q))
}
