package facts

import (
	"quad/analysis/ssa"
	"quad/ir"
)

// Escapes reports whether a call, a caller, or a pointer of unknown origin may reach the object.
func (p *Proc) Escapes(o Object) bool {
	if x := o.Var(); x != ir.NoVar && (p.Form == ir.TopLevel || p.Foreign(x)) {
		return true
	}
	return escaped(p)[o]
}

// escaped is the set of objects with an address that gets to where it is no longer known to be theirs.
var escaped = Derive(func(p *Proc) map[Object]bool {
	chains, values := p.SSA(), p.Values()
	escaped := map[Object]bool{}
	for s, q := range chains.Statements() {
		for slot := range q.Slots() {
			if o := values.Operand(s, slot).Object(); o != NoObject && !keepsTrack(p, s, slot, o) {
				escaped[o] = true
			}
		}
		if o := values.Of(ssa.Def(s)).Object(); o != NoObject && watched(p, q.Dst) {
			escaped[o] = true
		}
	}
	for _, b := range p.Dom().Order {
		for phi := range chains.Phis(b) {
			for _, input := range chains.Inputs(phi) {
				if o := values.Of(input).Object(); o != NoObject && chains.Used(phi) && values.Of(phi).Object() != o {
					escaped[o] = true
				}
			}
		}
	}
	return escaped
})

// watched reports whether the value of x may get somewhere by another way than an operand or a phi.
func watched(p *Proc, x ir.Var) bool {
	return p.SSA().Exposed(x) || p.SSA().Loose(x) || p.LiveAtEnd(x, ir.PlainEnd) || p.HasHandlers()
}

// HasHandlers reports whether p has a try.
func (p *Proc) HasHandlers() bool { return p.Graph().Has(ir.Catch) }

// keepsTrack reports whether s uses an address within o only to reach it, compare it, or make another known one.
func keepsTrack(p *Proc, s ir.Stmt, slot int, o Object) bool {
	switch q := &p.Quads[s]; {
	case q.Op == ir.Store:
		return slot != 2
	case q.Op == ir.Load || q.Op == ir.Free || q.Op == ir.Reserve || q.Op == ir.If || q.Op.IsComparison():
		return true
	case q.Op.Computes():
		result := p.Values().Of(ssa.Def(s))
		return result.Object() == o || result.IsNumber()
	}
	return false
}
