package loops

import (
	"cmp"
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/ir"
	"quad/ir/edit"
)

// round is the blocks of a loop as they are to be copied, with one test decided.
type round struct {
	blocks []cfg.Block // the header is the first
	test   ir.Stmt
	taken  bool
	next   ir.Stmt           // the label for the jumps back to the header
	names  map[ir.Var]ir.Var // the variables that the copy has in place of others
}

// copyTo writes the round, and reports whether it then falls out at its end in place of jumping to next.
func (r round) copyTo(c rule.Context, at edit.Place, b *edit.Batch) (falls bool) {
	g, labels := c.Graph(), map[cfg.Block]ir.Stmt{r.blocks[0]: r.next}
	for _, block := range r.blocks[1:] {
		labels[block] = b.NewLabel("")
	}
	target := func(block cfg.Block) ir.Stmt { return cmp.Or(labels[block], g.First(block)) }
	for i, block := range r.blocks {
		if i > 0 {
			b.PutLabel(at, labels[block])
		}
		goesOn := g.BlockOf(g.End(block))
		for s := g.First(block); s < g.End(block); s++ {
			switch q := c.Quads[s]; {
			case q.Op == ir.Goto, s == r.test && r.taken:
				goesOn = g.BlockOf(q.Target)
			case s == r.test:
			case q.Op.IsBranch():
				q.Target = target(g.BlockOf(q.Target))
				fallthrough
			default:
				b.InsertLike(at, rewrite.WithNames(q, r.names), s)
			}
		}
		if falls = goesOn == r.blocks[(i+1)%len(r.blocks)]; !falls {
			b.Insert(at, rewrite.Goto(target(goesOn)))
		}
	}
	return falls
}

// fromHeader lists the blocks of a loop in the order of the text, starting at its header and going round.
func fromHeader(c rule.Context, l loop.ID) []cfg.Block {
	blocks := slices.Sorted(slices.Values(c.Loops().Blocks(l)))
	header := slices.Index(blocks, c.Loop(l).Header)
	return slices.Concat(blocks[header:], blocks[:header])
}

// copiable reports whether a copy of the loop l may stand in front of it.
func copiable(c rule.Context, l loop.ID) bool {
	return !c.HasHandlers() && !slices.ContainsFunc(c.LoopStatements(l), func(s ir.Stmt) bool { return !rewrite.CanCopy(c, s, s+1, c.Top(l)) })
}

// borders reports whether an edge joins l to one of some loops. Copies of such a jump would miss the other loop's copies.
func borders(c rule.Context, l loop.ID, loops map[loop.ID]bool) bool {
	g, among := c.Graph(), func(b cfg.Block) bool { return loops[c.Loops().Of(b)] }
	return slices.ContainsFunc(c.Loops().Blocks(l), func(b cfg.Block) bool {
		return slices.ContainsFunc(g.Pred.Of(b), among) || slices.ContainsFunc(g.Succ.Of(b), among)
	})
}
