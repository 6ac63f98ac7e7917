// Package dataflow has the Dragon book's iterative methods, on one solver that records its rounds for the worked
// tables. They take quadratic space, so findings rest on the fast methods, which tests hold against these.
package dataflow

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"quad/analysis/cfg"
)

// Set is a set of small numbers: blocks, variables, definitions or expressions. The solver never changes one.
type Set = *bitset.BitSet

// Problem is a system of equations, one for each block: after = gen ∪ (before − kill), where before is
// the meet of the neighbours' after.
type Problem struct {
	Blocks    []cfg.Block // those that take part, in block order
	Gen, Kill []Set       // by block

	graph    edges
	size     uint
	backward bool
	all      Set                   // if not nil, the meet is the intersection, and sets start as this
	along    func(b cfg.Block) Set // if set, what the edges add to the meet of a block
	boundary func(cfg.Block) Set   // what flows into a block from the entry or the exit
	// transfer, if set, stands in for Gen and Kill. The meet is then the intersection, and sets start as nil, which has no say.
	transfer func(b cfg.Block, before Set, after []Set) Set
}

// edges is all that the solver needs of a graph. Its first node is the entry, and its last the exit.
type edges struct {
	succ, pred *cfg.Edges
	exit       cfg.Block
}

// Round is the sets, by block, after one sweep.
type Round struct{ In, Out []Set }

// Solution is the starting values, then each sweep, down to the first that changed nothing.
type Solution []Round

// Final is the last round.
func (s Solution) Final() Round { return s[len(s)-1] }

func newProblem(g *cfg.Graph, blocks []cfg.Block, size int) *Problem {
	return edges{&g.Succ, &g.Pred, g.Exit()}.problem(blocks, size)
}

func (g edges) problem(blocks []cfg.Block, size int) *Problem {
	p := &Problem{Blocks: blocks, graph: g, size: uint(size), Gen: make([]Set, g.exit+1), Kill: make([]Set, g.exit+1)}
	for _, b := range blocks {
		p.Gen[b], p.Kill[b] = p.empty(), p.empty()
	}
	p.boundary = func(cfg.Block) Set { return p.empty() }
	return p
}

func (p *Problem) empty() Set { return bitset.New(p.size) }

// start is the set from which the sweeps begin, which is also the meet of no sets.
func (p *Problem) start() Set {
	if p.all != nil || p.transfer != nil {
		return p.all
	}
	return p.empty()
}

// Solve sweeps the blocks in the order of the text, or against it for a backward problem, until nothing changes.
// Each equation sees the values that the sweep has already made.
func (p *Problem) Solve() (solution Solution) {
	p.sweep(func(r Round) { solution = append(solution, Round{slices.Clone(r.In), slices.Clone(r.Out)}) })
	return solution
}

// Answer is the last round of [Problem.Solve], and keeps no other.
func (p *Problem) Answer() (last Round) {
	p.sweep(func(r Round) { last = r })
	return last
}

func (p *Problem) sweep(each func(Round)) {
	before, after := make([]Set, len(p.Gen)), make([]Set, len(p.Gen))
	order, sources, sinks, round := slices.Clone(p.Blocks), p.graph.pred, p.graph.succ, Round{before, after}
	if p.backward {
		slices.Reverse(order)
		sources, sinks, round = sinks, sources, Round{after, before}
	}
	start, settled := p.start(), make([]bool, len(p.Gen))
	for _, b := range order {
		before[b], after[b] = start, start
	}
	each(round)
	for changed := true; changed; each(round) {
		changed = false
		for _, b := range order {
			if settled[b] {
				continue
			}
			settled[b] = true
			before[b] = cmp.Or(p.meet(b, sources.Of(b), after), start)
			if p.along != nil {
				before[b] = before[b].Union(p.along(b))
			}
			if result := p.apply(b, before[b], after); result != nil && !result.Equal(after[b]) {
				after[b], changed = result, true
				for _, sink := range sinks.Of(b) {
					settled[sink] = false
				}
			}
		}
	}
}

func (p *Problem) apply(b cfg.Block, before Set, afters []Set) Set {
	switch {
	case before == nil:
		return nil
	case p.transfer != nil:
		return p.transfer(b, before, afters)
	}
	after := before.Difference(p.Kill[b])
	after.InPlaceUnion(p.Gen[b])
	return after
}

func (p *Problem) meet(b cfg.Block, sources []cfg.Block, after []Set) (meet Set) {
	for _, source := range sources {
		set := after[source]
		if source == cfg.Entry || source == p.graph.exit {
			set = p.boundary(b)
		}
		switch {
		case set == nil: // an unreachable block has no say
		case meet == nil:
			meet = set
		case p.all != nil || p.transfer != nil:
			meet = meet.Intersection(set)
		default:
			meet = meet.Union(set)
		}
	}
	return meet
}
