package rewrite

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/loop"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/ir"
	"quad/ir/edit"
)

// ReadAfter lists the variables whose values from within a loop are read outside it.
func ReadAfter(c rule.Context, l loop.ID) []ir.Var {
	chains := c.SSA()
	var values []ssa.Value
	for _, b := range c.Loops().Blocks(l) {
		values = slices.AppendSeq(values, chains.Phis(b))
	}
	for _, s := range c.LoopStatements(l) {
		values = append(values, ssa.Def(s))
	}
	var read []ir.Var
	for _, v := range values {
		if c.ReadOutside(l, v) {
			read = append(read, chains.Var(v))
		}
	}
	slices.Sort(read)
	return slices.Compact(read)
}

// DropLoop deletes the loop l. What came to its header goes on to exit, after all that is already put before the header.
func DropLoop(c rule.Context, b *edit.Batch, l loop.ID, exit cfg.Block) {
	g := c.Graph()
	first := g.First(c.Loop(l).Header)
	next := first
	for next < c.End() && c.Loops().Contains(l, g.BlockOf(next)) {
		next++
	}
	if g.First(exit) != next {
		b.Insert(edit.Before(first), Goto(g.First(exit)))
	}
	DeleteAll(c, c.LoopStatements(l), b)
}
