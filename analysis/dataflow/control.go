package dataflow

import (
	"slices"

	"quad/analysis/cfg"
)

// Dominators is D(n) = {n} ∪ ⋂ D(p) over the predecessors p. The members are blocks, and D(n) is Out[n].
func Dominators(g *cfg.Graph) *Problem {
	p := newProblem(g, g.Reachable(), int(g.Len()))
	p.all = p.empty()
	for _, b := range p.Blocks {
		p.Gen[b].Set(uint(b))
		p.all.Set(uint(b))
	}
	return p
}

// Strike is one step in finding an immediate dominator by hand.
type Strike struct {
	By     cfg.Block   // a strict dominator that is still in the running
	Struck []cfg.Block // the candidates that strictly dominate it, and so are not the nearest
}

// Immediate finds the immediate dominator of n, given each block's dominators: from its strict
// dominators it strikes out each that strictly dominates another. It gives None for the first block.
func Immediate(dominators []Set, n cfg.Block) (idom cfg.Block, strikes []Strike) {
	candidates := dominators[n].Clone().Clear(uint(n))
	for s := range candidates.Clone().EachSet() {
		if struck := candidates.Intersection(dominators[s]).Clear(s); candidates.Test(s) && struck.Any() {
			candidates.InPlaceDifference(struck)
			strikes = append(strikes, Strike{cfg.Block(s), Members[cfg.Block](struck)})
		}
	}
	if left, ok := candidates.NextSet(0); ok {
		return cfg.Block(left), strikes
	}
	return cfg.None, strikes
}

// Growth is one step in building a natural loop.
type Growth struct {
	From  cfg.Block   // the member whose predecessors are looked at
	Added []cfg.Block // those of them that are new
}

// GrowLoop builds the natural loop of the back edge from latch to header as the Dragon book does: it starts with the two,
// and adds the predecessors of each member but the header. Unreachable blocks, which have no dominators, stay out.
func GrowLoop(g *cfg.Graph, dominators []Set, latch, header cfg.Block) []Growth {
	members := slices.Compact([]cfg.Block{header, latch})
	var steps []Growth
	for i := 1; i < len(members); i++ {
		known := len(members)
		for _, from := range g.Pred.Of(members[i]) {
			if dominators[from] != nil && !slices.Contains(members, from) {
				members = append(members, from)
			}
		}
		steps = append(steps, Growth{members[i], slices.Clip(members[known:])})
	}
	return steps
}

// Members lists a set in order.
func Members[T ~int32](set Set) []T {
	var members []T
	for i := range set.EachSet() {
		members = append(members, T(i))
	}
	return members
}
