package values

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/dense"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Available reuses an expression that is available on every path but that no one variable holds: each earlier
// computation goes through a new variable, as in the textbook's global elimination.
//
//	   x := a + b                t := a + b
//	   goto L                    x := t
//	   y := a + b        →       goto L
//	L: z := a + b                t := a + b
//	                             y := t
//	                          L: z := t
var Available = &rule.Rule{
	Name:   "available",
	Doc:    message.New("available.doc", "The expression has been computed on the ways that lead here."),
	Title:  message.New("available.title", "Reuse common subexpression through a new variable"),
	Passes: []string{"available"},
	On:     rule.Computing,
	Offers: func(c rule.Context, s ir.Stmt) bool { return coverOf(c, s) != nil },
	// The copies that it leaves only pay if propagation can remove them.
	Applies: func(c rule.Context, s ir.Stmt) bool {
		cover := coverOf(c, s)
		return cover != nil && !slices.ContainsFunc(append(cover, s), func(s ir.Stmt) bool {
			_, direct := c.Readers(s)
			return !direct
		})
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if cover := coverOf(c, s); cover != nil {
			return rule.Because(availableComputed, rule.Expr(c.Quads[s]), cover[0])
		}
		return rule.Reason{}
	},
	Rewrite: shareResults,
}

var availableComputed = message.New("available.computed", "{expr} has been computed before, as at {place}")

// coverOf gives computations of the value of s that between them lie on every path to it, or nil.
func coverOf(c rule.Context, s ir.Stmt) []ir.Stmt {
	chains, g := c.SSA(), c.Graph()
	others := computations(c.Proc).Of(c.Numbering().Of(ssa.Def(s)))
	at, found := slices.BinarySearchFunc(others, s, c.Compare)
	if !found || at == 0 || c.Numbering().Holder(s) != ssa.None || c.HasHandlers() || !c.Spells(rewrite.Copy(c.Quads[s].Dst, ir.Name(c.AnyTemp()))) {
		return nil
	}
	others = others[max(0, at-limits.RepeatsTried):at]
	before := func(at ssa.Point) int {
		return slices.IndexFunc(others, func(e ir.Stmt) bool { return chains.Precedes(e, at) })
	}
	if i := before(chains.Before(s)); i >= 0 {
		return []ir.Stmt{others[i]}
	}
	for join, tried := g.BlockOf(s), 0; tried < limits.JoinsTried && join != cfg.Entry; join, tried = c.Dom().Idom(join), tried+1 {
		var cover []ir.Stmt
		for _, from := range g.Pred.Of(join)[:min(len(g.Pred.Of(join)), limits.RepeatsTried)] {
			if i := before(chains.EndOf(from)); i >= 0 {
				cover = append(cover, others[i])
			}
		}
		if len(cover) == len(g.Pred.Of(join)) {
			return cover
		}
	}
	return nil
}

// computations lists the statements that compute each class, in the order of the dominator tree.
var computations = facts.Derive(func(p *facts.Proc) *dense.Lists[facts.ValueNumber, ir.Stmt] {
	lists := dense.Group(nil, p.Numbering().Len(), func(group *dense.Grouper[facts.ValueNumber, ir.Stmt]) {
		for s, q := range p.SSA().Statements() {
			if rule.Computing.Has(q.Op) && !p.Values().IsConst(s) && !p.Values().Converts(s) {
				group.Add(p.Numbering().Of(ssa.Def(s)), s)
			}
		}
	})
	return &lists
})

func shareResults(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
	shared := map[facts.ValueNumber]ir.Var{}
	for _, s := range sites {
		class := c.Numbering().Of(ssa.Def(s))
		if shared[class] == ir.NoVar {
			shared[class] = b.NewVar("", ir.Undeclared)
		}
		for _, earlier := range coverOf(c, s) {
			if !b.Touched(earlier) {
				b.InsertLike(edit.Before(earlier), computedIn(c, earlier, shared[class]), earlier)
				b.Replace(earlier, rewrite.Copy(c.Quads[earlier].Dst, ir.Name(shared[class])))
			}
		}
		b.Replace(s, rewrite.Copy(c.Quads[s].Dst, ir.Name(shared[class])))
	}
}
