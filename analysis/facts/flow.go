package facts

import (
	"slices"

	"quad/analysis/loop"
	"quad/ir"
)

// Reducible reports whether every cycle of p is a natural loop.
func (p *Proc) Reducible() bool { return len(p.Loops().Irreducible) == 0 }

// Loop gives the loop l.
func (p *Proc) Loop(l loop.ID) *loop.Loop { return &p.Loops().Loops[l] }

// LoopStatements lists the statements of the loop l.
func (p *Proc) LoopStatements(l loop.ID) []ir.Stmt {
	var all []ir.Stmt
	for _, b := range p.Loops().Blocks(l) {
		for s := p.Graph().First(b); s < p.Graph().End(b); s++ {
			all = append(all, s)
		}
	}
	return all
}

// Opening gives the first statement that can run and that a line spells, or End.
func (p *Proc) Opening() ir.Stmt { return firstSpelled(p) }

var firstSpelled = Derive(func(p *Proc) (s ir.Stmt) {
	for s < p.End() && (p.IsImplied(s) || !p.Reachable(s)) {
		s++
	}
	return s
})

// Destination gives the first statement on the way from s that is no goto. A cycle of gotos ends where it closes.
func (p *Proc) Destination(s ir.Stmt) ir.Stmt { return destinations(p)[s] }

var destinations = Derive(func(p *Proc) []ir.Stmt {
	ends := slices.Repeat([]ir.Stmt{ir.Nowhere}, len(p.Quads)+1)
	var path []ir.Stmt
	for start := range p.End() + 1 {
		s := start
		for path = path[:0]; ends[s] == ir.Nowhere; {
			ends[s], path = s, append(path, s)
			if s < p.End() && p.Quads[s].Op == ir.Goto {
				s = p.Land(p.Quads[s].Target)
			}
		}
		for _, passed := range path {
			ends[passed] = ends[s]
		}
	}
	return ends
})
