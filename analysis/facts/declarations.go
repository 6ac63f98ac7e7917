package facts

import (
	"quad/analysis/cfg"
	"quad/analysis/loop"
	"quad/ir"
)

// A DEC is a declaration. The simulator of NJU IR sizes a name at its first mention in the text, so no rewrite may
// delete, move or copy a DEC, or put a mention of its name above it.

// declarations gives the last DEC of each variable that has one.
var declarations = Derive(func(p *Proc) map[ir.Var]ir.Stmt {
	if !p.Graph().Has(ir.Reserve) {
		return nil
	}
	at := map[ir.Var]ir.Stmt{}
	for s := range p.End() {
		if p.Quads[s].Op == ir.Reserve {
			at[p.Quads[s].A.Var()] = s
		}
	}
	return at
})

// Reserved reports whether a DEC declares x.
func (p *Proc) Reserved(x ir.Var) bool {
	_, declared := declarations(p)[x]
	return declared
}

// MayName reports whether x may be mentioned in the text just in front of the statement at, or in its place.
func (p *Proc) MayName(x ir.Var, at ir.Stmt) bool {
	declaration, declared := declarations(p)[x]
	return !declared || declaration < at
}

// MayStand is [Proc.MayName] for all that q mentions.
func (p *Proc) MayStand(q *ir.Quad, at ir.Stmt) bool {
	if len(declarations(p)) == 0 {
		return true
	}
	for slot := range q.Slots() {
		if !p.MayName(q.Operand(slot).Mentions(), at) {
			return false
		}
	}
	return p.MayName(q.Dst, at)
}

// Top gives the first place in the text at which a rewrite of the loop l may put a statement: its first block, or a
// jump into it. Without a DEC any place will do.
func (p *Proc) Top(l loop.ID) ir.Stmt {
	if !p.Graph().Has(ir.Reserve) {
		return 0
	}
	return tops(p)[l]
}

var tops = Derive(func(p *Proc) []ir.Stmt {
	g, loops := p.Graph(), p.Loops()
	top := make([]ir.Stmt, loops.Len())
	for l := loops.Len() - 1; l > loop.None; l-- {
		header := loops.Loops[l].Header
		top[l] = g.First(header)
		for _, b := range loops.OwnBlocks(l) {
			top[l] = min(top[l], g.First(b))
		}
		for inner := l + 1; inner <= loops.Loops[l].Last; inner = loops.Loops[inner].Last + 1 {
			top[l] = min(top[l], top[inner])
		}
		for _, from := range g.Pred.Of(header) {
			if g.Way(from, header)&cfg.Jumps != 0 {
				top[l] = min(top[l], g.Last(from))
			}
		}
	}
	return top
})
