package lint

import (
	"quad/analysis/cfg"
	"quad/analysis/facts"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
)

// IrreducibleLoop finds
//
//	    if p goto L2
//	L1: x := x + 1    // the cycle can be entered here and at L2
//	L2: if x < 9 goto L1
var IrreducibleLoop = &rule.Rule{
	Name: "irreducible-loop",
	Doc:  message.New("irreducible-loop.doc", "A cycle has more than one way in, so it is no natural loop."),
	Finding: &rule.Finding{
		Code: "irreducible-loop", Severity: rule.Information, InSketches: true,
		Find: func(c rule.Context) []ir.Stmt {
			var starts []ir.Stmt
			for b := range reentered(c.Proc) {
				starts = append(starts, c.Graph().First(b))
			}
			return starts
		},
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		g := c.Graph()
		b := g.BlockOf(s)
		from := reentered(c.Proc)[b]
		return rule.Because(irreducibleLoopEntries,
			b, from, g.Last(from))
	},
}

var irreducibleLoopEntries = message.New("irreducible-loop.entries", "the cycle through {block} and {other} has more than one way in: the edge from {place} is no back edge, so this is no natural loop")

// reentered maps each block at which such a cycle closes to a block from which it does.
var reentered = facts.Derive(func(p *facts.Proc) map[cfg.Block]cfg.Block {
	edges := p.Loops().Irreducible
	if len(edges) == 0 {
		return nil
	}
	from := make(map[cfg.Block]cfg.Block, len(edges))
	for _, e := range edges {
		from[e.To] = e.From
	}
	return from
})
