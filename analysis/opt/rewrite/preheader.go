package rewrite

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/loop"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// The reasons that the rules about loops share.
var (
	NoLoop      = message.New("loop.none", "this statement is in no natural loop")
	NoPreheader = message.New("loop.no-preheader", "the loop starts at the edge of a try, where there is no room for a preheader")
)

// HasRoomForPreheader reports whether the loop l can have a preheader. The edges of try and catch cannot be redirected.
func HasRoomForPreheader(c rule.Context, l loop.ID) bool {
	return c.Graph().Leader(c.Loop(l).Header)&(cfg.Handler|cfg.AfterHandler) == 0
}

// Preheader makes a preheader: fill puts statements at a place that runs once each time the loop l is entered.
// A batch may have one for each loop.
func Preheader(c rule.Context, b *edit.Batch, l loop.ID, fill func(at edit.Place)) {
	g, header := c.Graph(), c.Loop(l).Header
	var jumps []ir.Stmt
	fallenInto, lastGoto := false, ir.Nowhere
	for _, from := range g.Pred.Of(header) {
		if c.Loops().Contains(l, from) || !c.Dom().Has(from) {
			continue
		}
		way := g.Way(from, header)
		fallenInto = fallenInto || way&cfg.Falls != 0
		if way&cfg.Jumps != 0 {
			jumps = append(jumps, g.Last(from))
			if c.Quads[g.Last(from)].Op == ir.Goto {
				lastGoto = g.Last(from)
			}
		}
	}
	start := b.NewLabel("")
	enter := func(at edit.Place) {
		for _, jump := range jumps {
			b.Retarget(jump, start)
		}
		b.PutLabel(at, start)
		fill(at)
	}
	switch first := g.First(header); {
	case fallenInto || !c.Quads[first-1].Op.FallsThrough():
		enter(edit.Ahead(first))
	case lastGoto != ir.Nowhere: // the loop falls into its own header, so the room in front of it is taken
		jumps = slices.DeleteFunc(jumps, func(s ir.Stmt) bool { return s == lastGoto })
		enter(edit.Before(lastGoto))
	default:
		at, past := edit.After(jumps[0]), b.NewLabel("")
		b.Insert(at, Goto(past))
		enter(at)
		b.Insert(at, Goto(first))
		b.PutLabel(at, past)
	}
}
