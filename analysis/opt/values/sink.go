package values

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/facts"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Sink moves a computation past a conditional jump, to the one side where it is live. That removes partly dead code.
//
//	t := a * b               if p goto L
//	if p goto L        →     t := a * b
//	write t                  write t
var Sink = &rule.Rule{
	Name:    "sink",
	Doc:     message.New("sink.doc", "Only one side of the next conditional jump reads the value."),
	Passes:  []string{"sink"},
	On:      rewrite.Movable,
	Applies: func(c rule.Context, s ir.Stmt) bool { return sinks(c.Proc)[s] != cfg.Entry },
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		return rule.Because(sinkOneReader, sinks(c.Proc)[s], c.Quads[s].Dst)
	},
	Rewrite: sink,
}

var sinkOneReader = message.New("sink.one-reader", "only the way to {block} needs {x}")

// sinks gives the block that each statement can move to, given that all the others move too; or the entry.
var sinks = facts.Derive(func(p *facts.Proc) []cfg.Block {
	c, g := rule.Context{Proc: p}, p.Graph()
	to := make([]cfg.Block, len(p.Quads))
	for _, b := range p.Dom().Order {
		if len(g.Succ.Of(b)) != 2 || p.Quads[g.Last(b)].Op != ir.If || p.Live().Partial {
			continue
		}
		for s := g.Last(b) - 1; s >= g.First(b); s-- {
			if side := soleNeedingSide(c, s, to); side != cfg.Entry && hasRoom(c, b, side) && canWait(c, s) && p.MayStand(&p.Quads[s], g.First(side)) {
				to[s] = side
			}
		}
	}
	return to
})

// hasRoom reports whether statements can stand on an edge without a goto of their own.
func hasRoom(c rule.Context, from, to cfg.Block) bool {
	g := c.Graph()
	if !g.IsBlock(to) || len(g.Pred.Of(to)) == 1 {
		return g.IsBlock(to)
	}
	return !c.HasHandlers() && !c.Dom().Dominates(to, from) && (g.Way(from, to) == cfg.Falls || !c.Quads[g.First(to)-1].Op.FallsThrough())
}

func sink(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
	g, ahead := c.Graph(), map[cfg.Block]cfg.Block{}
	// A step may be given only some of the sites, and none may pass a reader that stays.
	moved := make([]cfg.Block, len(c.Quads))
	for _, s := range slices.Backward(sites) {
		moved[s] = soleNeedingSide(c, s, moved)
	}
	for _, s := range sites {
		from, to := g.BlockOf(s), moved[s]
		switch first := g.First(to); {
		case to == cfg.Entry:
		case len(g.Pred.Of(to)) == 1:
			b.Move(s, edit.Before(first))
		case g.Way(from, to) == cfg.Falls:
			b.Move(s, edit.After(g.Last(from)))
		case ahead[to] == cfg.Entry: // only one edge can have the room in front of a block
			ahead[to] = from
			label := b.NewLabel("")
			b.PutLabel(edit.Ahead(first), label)
			b.Retarget(g.Last(from), label)
			fallthrough
		case ahead[to] == from:
			b.Move(s, edit.Ahead(first))
		}
	}
}

// canWait reports whether s would do the same at the end of its block.
func canWait(c rule.Context, s ir.Stmt) bool {
	q, b := &c.Quads[s], c.Graph().BlockOf(s)
	if c.SSA().Exposed(q.Dst) || !c.OperandsHold(s, c.SSA().EndOf(b)) {
		return false
	}
	return q.Op != ir.Load || c.Numbering().WriterBetween(s, c.Graph().Last(b)) == ir.Nowhere
}

// soleNeedingSide gives the one successor of its block on the way to which the value of s is needed, or else the entry.
func soleNeedingSide(c rule.Context, s ir.Stmt, moved []cfg.Block) cfg.Block {
	q, g, chains := &c.Quads[s], c.Graph(), c.SSA()
	b := g.BlockOf(s)
	if !rewrite.Movable.Has(q.Op) || q.Derefs() || chains.Loose(q.Dst) || !chains.Holds(ssa.Def(s), chains.EndOf(b)) {
		return cfg.Entry
	}
	sides := slices.DeleteFunc(slices.Clone(g.Succ.Of(b)), func(side cfg.Block) bool { return !c.Live().Before(q.Dst, g.First(side)) })
	for _, user := range chains.Users(ssa.Def(s)) {
		if reader := chains.Stmt(user); reader != ir.Nowhere && g.BlockOf(reader) == b {
			sides = append(sides, moved[reader])
		}
	}
	if len(slices.Compact(sides)) != 1 {
		return cfg.Entry
	}
	return sides[0]
}
