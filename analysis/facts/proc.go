// Package facts holds what is known of a procedure. Each fact is worked out when it is first asked for,
// and kept for as long as the procedure is unchanged. All of it is safe for concurrent use, unless it is in an arena.
package facts

import (
	"cmp"
	"sync/atomic"

	"quad/analysis/cfg"
	"quad/analysis/dataflow"
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/ssa"
	"quad/internal/dense"
	"quad/ir"
)

// Proc is one procedure and its facts. They rest on that procedure alone.
type Proc struct {
	*ir.Procedure
	// OnlyIntegers says that no value is ever a real, by the notation or by [File.AsWhole].
	OnlyIntegers bool
	// Arena has the memory of the facts. Unless it is nil, they are for one goroutine, and last until it is reset.
	Arena *dense.Arena

	integers  lazy[*Proc] // the same procedure, with OnlyIntegers set
	drawn     lazy[*Proc]
	merges    bool // its graph is the drawn one
	graph     lazy[*cfg.Graph]
	control   lazy[*control]
	latest    atomic.Pointer[control] // its own once that is known, and until then an earlier version's
	ssa       lazy[*ssa.Chains]
	values    lazy[*Values]
	numbering lazy[*Numbering]
	live      lazy[*dataflow.Live]
	derived   []lazy[any]
}

// New starts with no facts about p.
func New(p *ir.Procedure) *Proc { return NewIn(nil, p) }

// NewIn is New with an Arena.
func NewIn(a *dense.Arena, p *ir.Procedure) *Proc {
	return &Proc{Procedure: p, OnlyIntegers: p.OnlyIntegers, Arena: a, derived: dense.Make[lazy[any]](a, procSlots)}
}

// Graph gives the blocks and their edges.
func (p *Proc) Graph() *cfg.Graph {
	return p.graph.get(func() *cfg.Graph {
		if p.merges {
			return cfg.Drawn(p.Procedure)
		}
		return cfg.NewIn(p.Arena, p.Procedure)
	})
}

// AsDrawn gives the facts of the graph that the reader sees. Rules do not use it, since its blocks may end in several jumps.
func (p *Proc) AsDrawn() *Proc {
	if !p.Drawn || p.merges {
		return p
	}
	return p.drawn.get(func() *Proc {
		drawn := New(p.Procedure)
		drawn.OnlyIntegers, drawn.merges = p.OnlyIntegers, true
		return drawn
	})
}

// SSA gives the chains between assignments and reads. A sketch has none, and must not be asked.
func (p *Proc) SSA() *ssa.Chains {
	return p.ssa.get(func() *ssa.Chains { return ssa.New(p.Arena, p.Procedure, p) })
}

// Values tells which values are constants, whole numbers or addresses.
func (p *Proc) Values() *Values { return p.values.get(func() *Values { return findValues(p) }) }

// Numbering tells which values are equal.
func (p *Proc) Numbering() *Numbering {
	return p.numbering.get(func() *Numbering { return numberValues(p) })
}

// Live gives the live variables of each block. They may be partial.
func (p *Proc) Live() *dataflow.Live {
	return p.live.get(func() *dataflow.Live {
		return p.Code().LiveWithin(limits.LiveSteps)
	})
}

// Code is the procedure as the textbook's methods take it.
func (p *Proc) Code() dataflow.Code {
	return dataflow.Code{Proc: p.Procedure, Graph: p.Graph(), SSA: p.SSA()}
}

// Reachable reports whether some path from the entry leads to s.
func (p *Proc) Reachable(s ir.Stmt) bool { return p.Dom().Has(p.Graph().BlockOf(s)) }

// LoopOf gives the innermost loop around s.
func (p *Proc) LoopOf(s ir.Stmt) loop.ID { return p.Loops().Of(p.Graph().BlockOf(s)) }

// Compare orders reachable statements so that each comes after those that dominate it.
func (p *Proc) Compare(a, b ir.Stmt) int {
	return cmp.Or(cmp.Compare(p.Dom().Index(p.Graph().BlockOf(a)), p.Dom().Index(p.Graph().BlockOf(b))), cmp.Compare(a, b))
}
