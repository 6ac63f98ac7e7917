package branches

import (
	"quad/analysis/cfg"
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// DuplicateTail puts a short block in the place of a goto that leads to it, if the block ends by jumping or returning.
//
//	    x := a                      x := a
//	    goto L1                     i := i + 1
//	    …                     →     if i < n goto L0
//	L1: i := i + 1                  goto L2
//	    if i < n goto L0            …
//	L2:
var DuplicateTail = &rule.Rule{
	Name:     "duplicate",
	Doc:      message.New("duplicate.doc", "A goto leads to a short block that can stand in its place."),
	Title:    message.New("duplicate.title", "Simplify jump: copy the block that it leads to"),
	Passes:   []string{"duplicate"},
	PassOnly: true,
	On:       rule.Ops(ir.Goto),
	Applies:  duplicates,
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if !duplicates(c, s) {
			return rule.Reason{}
		}
		return rule.Because(duplicateSaves, c.Quads[s].Target)
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		g := c.Graph()
		for _, s := range sites {
			tail := g.BlockOf(c.Quads[s].Target)
			if !c.Room.Take(int(g.End(tail) - g.First(tail))) {
				continue
			}
			for at := g.First(tail); at < g.Last(tail); at++ {
				b.InsertLike(edit.Before(s), c.Quads[at], at)
			}
			last, otherwise, _ := lastOfCopy(c, tail)
			b.InsertLike(edit.Before(s), last, g.Last(tail))
			if last.Op == ir.If {
				b.Retarget(s, otherwise)
			} else {
				b.Delete(s)
			}
		}
	},
}

var duplicateSaves = message.New("duplicate.saves", "a copy of the short block at {place} saves this jump")

func duplicates(c rule.Context, s ir.Stmt) bool {
	g, loops := c.Graph(), c.Loops()
	tail := g.BlockOf(c.Quads[s].Target)
	if !g.IsBlock(tail) || g.End(tail)-g.First(tail) > limits.DuplicatedTail || loops.IsHeader(tail) || c.HasHandlers() || !c.Reducible() {
		return false
	}
	_, _, pays := lastOfCopy(c, tail)
	return pays && rewrite.CanCopy(c, g.First(tail), g.End(tail), s)
}

// lastOfCopy gives the statement that ends a copy of a block. After a test the goto stays, for the other way.
// So that must be the rare way: the test is a loop's, and is turned to jump where the loop goes on.
func lastOfCopy(c rule.Context, tail cfg.Block) (last ir.Quad, otherwise ir.Stmt, pays bool) {
	g, l := c.Graph(), c.Loops().Of(tail)
	last = c.Quads[g.Last(tail)]
	switch {
	case last.Op != ir.If:
		return last, ir.Nowhere, last.Op == ir.Goto || last.Op == ir.Return && c.Form == ir.Declared
	case l != loop.None && !c.Loops().Contains(l, g.BlockOf(last.Target)) && c.Loops().Contains(l, g.BlockOf(g.End(tail))):
		inverted, ok := rewrite.InvertedBranch(c, g.Last(tail), g.End(tail))
		return inverted, last.Target, ok
	}
	return last, g.End(tail), c.Dom().Dominates(g.BlockOf(last.Target), tail)
}
