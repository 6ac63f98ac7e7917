package lint

import (
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
)

// InfiniteLoop finds a loop with no way out, and one like
//
//	L: if i >= n goto E    // the only way out, and the loop changes neither i nor n
//	   write i
//	   goto L
var InfiniteLoop = &rule.Rule{
	Name: "infinite-loop",
	Doc:  message.New("infinite-loop.doc", "A loop has no way out, or nothing in it changes the one test that leads out."),
	Finding: &rule.Finding{
		Code: "infinite-loop", Severity: rule.Warning,
		Find: func(c rule.Context) []ir.Stmt {
			var headers []ir.Stmt
			for l := loop.None + 1; l < c.Loops().Len(); l++ {
				if endless(c, l) {
					headers = append(headers, c.Graph().First(c.Loops().Loops[l].Header))
				}
			}
			return headers
		},
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		it, header := c.Loop(c.LoopOf(s)), c.Graph().BlockOf(s)
		if it.Exits == 0 {
			return rule.Because(infiniteLoopNoExit, header)
		}
		test := c.Graph().Last(it.Exiting)
		if _, sure := c.Values().Branch(test); sure {
			return rule.Because(infiniteLoopConstant,
				header, rule.Expr(c.Quads[test]), test)
		}
		return rule.Because(infiniteLoopUnchanged,
			header, rule.Expr(c.Quads[test]), test)
	},
}

var (
	infiniteLoopNoExit    = message.New("infinite-loop.no-exit", "the loop at {header} never ends: no jump leads out of it")
	infiniteLoopConstant  = message.New("infinite-loop.constant", "the loop at {header} never ends: its only way out is the test {test} at {place}, which always keeps it going")
	infiniteLoopUnchanged = message.New("infinite-loop.unchanged", "the loop at {header} never ends once it repeats: its only way out is the test {test} at {place}, and the loop does not change that")
)

func endless(c rule.Context, l loop.ID) bool {
	it := c.Loop(l)
	if it.Exits > 1 || c.Graph().Has(ir.Call) && c.Summary(l).Calls > 0 { // a call may halt or throw
		return false
	} else if it.Exits == 0 {
		return true
	}
	test := c.Graph().Last(it.Exiting)
	if c.Graph().Op(test) != ir.If || !unchanging(c, l, test, limits.LoopTestDepth) {
		return false
	}
	if taken, sure := c.Values().Branch(test); sure {
		return taken == c.Loops().Contains(l, c.Graph().Landing(c.Quads[test].Target))
	}
	for _, latch := range c.Loops().Latches(l) {
		if !c.Dom().Dominates(it.Exiting, latch) {
			return false
		}
	}
	return true
}

// unchanging reports whether s reads the same values on every round of l.
func unchanging(c rule.Context, l loop.ID, s ir.Stmt, depth int) bool {
	chains := c.SSA()
	for _, v := range chains.Uses(s) {
		if v == ssa.None || !c.Loops().Encloses(l, c.Home(v)) {
			continue
		}
		if def := chains.Stmt(v); depth == 0 || def == ir.Nowhere || !c.Graph().Op(def).Computes() || !unchanging(c, l, def, depth-1) {
			return false
		}
	}
	return !c.Quads[s].Derefs()
}
