package dataflow

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/ssa"
	"quad/ir"
)

// Code is a procedure with its flow graph, and the chains that know what its calls and pointers can reach.
type Code struct {
	Proc  *ir.Procedure
	Graph *cfg.Graph
	SSA   *ssa.Chains
	// MostExpressions, if not 0, leaves the later expressions out of the problems. The sets are right for the others.
	MostExpressions int
}

func (c Code) blocks() []cfg.Block {
	blocks := make([]cfg.Block, 0, c.Graph.Len())
	for b := cfg.Entry + 1; b < c.Graph.Exit(); b++ {
		blocks = append(blocks, b)
	}
	return blocks
}

// variables gives the set of the variables for which a test holds.
func (c Code) variables(p *Problem, test func(ir.Var) bool) Set {
	set := p.empty()
	for x := ir.NoVar + 1; int(x) < len(c.Proc.Vars); x++ {
		set.SetTo(uint(x), !c.Proc.Vars[x].Is(ir.Array) && test(x))
	}
	return set
}

// slotsRead is how many operands q reads where it stands. A φ reads its own on the edges into its block.
func slotsRead(q *ir.Quad) int {
	if q.Op == ir.Phi {
		return 0
	}
	return q.Slots()
}

// readByPhis lists the variables that the φs of its successors take from b.
func (c Code) readByPhis(b cfg.Block) (vars []ir.Var) {
	for _, to := range c.Graph.Succ.Of(b) {
		for s := c.Graph.First(to); s < c.Graph.End(to) && c.Proc.Quads[s].Op == ir.Phi; s++ {
			slot, _ := slices.BinarySearch(c.Graph.Pred.Of(to), b)
			if q := &c.Proc.Quads[s]; slot < q.Slots() && q.Operand(slot).Reads() != ir.NoVar {
				vars = append(vars, q.Operand(slot).Reads())
			}
		}
	}
	return vars
}

// Liveness is in = use ∪ (out − def), with use as Gen and def as Kill. The members are variables.
func (c Code) Liveness() *Problem {
	p := newProblem(c.Graph, c.blocks(), len(c.Proc.Vars))
	p.backward = true
	p.boundary = func(b cfg.Block) Set {
		how := c.Proc.Quads[c.Graph.Last(b)].Ending()
		return c.variables(p, func(x ir.Var) bool { return c.Proc.LiveAtEnd(x, how) })
	}
	if c.Proc.HasPhis {
		p.along = func(b cfg.Block) Set {
			set := p.empty()
			for _, x := range c.readByPhis(b) {
				set.Set(uint(x))
			}
			return set
		}
	}
	exposed := c.variables(p, c.SSA.Exposed)
	for _, b := range p.Blocks {
		use, def := p.Gen[b], p.Kill[b]
		for s := c.Graph.Last(b); s >= c.Graph.First(b); s-- {
			q := &c.Proc.Quads[s]
			def.Set(uint(q.Overwrites()))
			use.Clear(uint(q.Overwrites()))
			for slot := range slotsRead(q) {
				use.Set(uint(q.Operand(slot).Reads()))
			}
			if c.SSA.ReadsExposed(q) {
				use.InPlaceUnion(exposed)
			}
		}
		use.Clear(uint(ir.NoVar))
		def.Clear(uint(ir.NoVar))
	}
	return p
}

// Reaching is the problem of reaching definitions. The members index the list of assignments, which it also gives.
func (c Code) Reaching() (*Problem, []ir.Stmt) {
	var definitions []ir.Stmt
	number, of := make([]uint, c.Proc.End()), make([][]uint, len(c.Proc.Vars))
	for s := range c.Proc.End() {
		if x := c.Proc.Quads[s].Dst; x != ir.NoVar {
			number[s] = uint(len(definitions))
			of[x], definitions = append(of[x], number[s]), append(definitions, s)
		}
	}
	p := newProblem(c.Graph, c.Graph.Reachable(), len(definitions))
	for _, b := range p.Blocks {
		for s := c.Graph.First(b); s < c.Graph.End(b); s++ {
			q := &c.Proc.Quads[s]
			for _, d := range of[q.Overwrites()] {
				if d != number[s] {
					p.Gen[b].Clear(d)
					p.Kill[b].Set(d)
				}
			}
			if q.Dst != ir.NoVar {
				p.Gen[b].Set(number[s])
			}
		}
	}
	return p, definitions
}
