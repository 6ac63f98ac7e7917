package facts

import (
	"slices"
	"sort"

	"quad/analysis/cfg"
	"quad/analysis/loop"
	"quad/analysis/ssa"
	"quad/internal/dense"
	"quad/ir"
)

// LoopSummary is what a loop holds, its inner loops included.
type LoopSummary struct {
	Statements int32
	Calls      int32
	Clobbers   int32 // statements that may change exposed variables without naming them
}

// Summary tells what the loop l holds.
func (p *Proc) Summary(l loop.ID) *LoopSummary { return &summaries(p)[l] }

var summaries = Derive(func(p *Proc) []LoopSummary {
	g, loops, chains := p.Graph(), p.Loops(), p.SSA()
	all := dense.Make[LoopSummary](p.Arena, loops.Len())
	for s := range p.End() {
		me := &all[loops.Of(g.BlockOf(s))]
		me.Statements++
		if g.Op(s) == ir.Call {
			me.Calls++
		}
		if chains.HasExposed() && chains.ChangesExposed(&p.Quads[s]) {
			me.Clobbers++
		}
	}
	for l := loops.Len() - 1; l > loop.None; l-- {
		inner, outer := &all[l], &all[loops.Loops[l].Parent]
		outer.Statements, outer.Calls, outer.Clobbers = outer.Statements+inner.Statements, outer.Calls+inner.Calls, outer.Clobbers+inner.Clobbers
	}
	return all
})

// Home gives the innermost loop in which v may differ between rounds. A value that merges at a header
// only because the ways into the loop bring different ones belongs to the loop around it.
func (p *Proc) Home(v ssa.Value) loop.ID { return p.Homes()[v] }

// Homes lists the Home of each value. The caller must not change the list.
func (p *Proc) Homes() []loop.ID { return homes(p) }

var homes = Derive(func(p *Proc) []loop.ID {
	g, loops, chains := p.Graph(), p.Loops(), p.SSA()
	all := dense.Make[loop.ID](p.Arena, chains.Len())
	for s := range p.End() {
		all[ssa.Def(s)] = loops.Of(g.BlockOf(s))
	}
	for v := chains.FirstPhi(); v < chains.Len(); v++ {
		all[v] = loops.Of(chains.Block(v))
	}
	for l := loop.None + 1; l < loops.Len(); l++ {
		header := loops.Loops[l].Header
		for phi := range chains.Phis(header) {
			all[phi] = loops.Loops[l].Parent
		}
		for i, from := range g.Pred.Of(header) {
			if !loops.Contains(l, from) {
				continue
			}
			for phi, input := range chains.Incoming(header, i) {
				if input != phi {
					all[phi] = l
				}
			}
		}
	}
	return all
})

// AssignmentsIn lists the statements of the loop l that assign x. The caller must not change the list.
func (p *Proc) AssignmentsIn(l loop.ID, x ir.Var) []ir.Stmt {
	all := assignmentsByLoop(p).Of(x)
	from := sort.Search(len(all), func(i int) bool { return p.LoopOf(all[i]) >= l })
	to := sort.Search(len(all), func(i int) bool { return p.LoopOf(all[i]) > p.Loops().Loops[l].Last })
	return all[from:to]
}

var assignmentsByLoop = Derive(func(p *Proc) *dense.Lists[ir.Var, ir.Stmt] {
	g := p.Graph()
	lists := dense.Group(p.Arena, ir.Var(len(p.Vars)), func(group *dense.Grouper[ir.Var, ir.Stmt]) {
		for _, b := range p.Loops().Blocks(loop.None) {
			for s := g.First(b); s < g.End(b); s++ {
				if x := p.Quads[s].Dst; x != ir.NoVar {
					group.Add(x, s)
				}
			}
		}
	})
	return &lists
})

// SurelyRuns reports whether s runs whenever the loop l around it is entered, before any output, call or inner loop.
// Only then may a statement that can fault be moved in front of l.
func (p *Proc) SurelyRuns(s ir.Stmt, l loop.ID) bool {
	o := openings(p)
	return s < o.sureUntil[p.Graph().BlockOf(s)] && o.surelyFrom[p.LoopOf(s)] <= p.Loops().Loops[l].Depth
}

type opening struct {
	sureUntil  []ir.Stmt // of each block, where the statements end that surely run once its loop is entered
	surelyFrom []int32   // of each loop, the depth of the outermost one whose entering surely enters it
}

var openings = Derive(func(p *Proc) *opening {
	loops := p.Loops()
	o := &opening{make([]ir.Stmt, p.Graph().Len()), make([]int32, loops.Len())}
	for l := loop.None + 1; l < loops.Len(); l++ {
		if o.surelyFrom[l] == 0 {
			o.surelyFrom[l] = loops.Loops[l].Depth
		}
		o.follow(p, l)
	}
	return o
})

// follow goes through the first round of l in order. A block surely runs if all edges still open lead to it.
func (o *opening) follow(p *Proc, l loop.ID) {
	g, tree, loops := p.Graph(), p.Dom(), p.Loops()
	open := 0
	for i, b := range tree.Subtree(loops.Loops[l].Header) {
		for _, from := range g.Pred.Of(b) {
			if i > 0 && tree.Has(from) && tree.Index(from) < tree.Index(b) {
				open--
			}
		}
		if loops.Of(b) != l {
			if open == 0 {
				o.surelyFrom[loops.Of(b)] = o.surelyFrom[l]
			}
			return
		}
		output := slices.IndexFunc(p.Quads[g.First(b):g.End(b)], func(q ir.Quad) bool { return q.Op == ir.Write || q.Op == ir.Call })
		if open == 0 && output < 0 {
			o.sureUntil[b] = g.End(b)
		} else if open == 0 {
			o.sureUntil[b] = g.First(b) + ir.Stmt(output) + 1
		}
		strays := func(to cfg.Block) bool { return !loops.Contains(l, to) || tree.Index(to) <= tree.Index(b) }
		if output >= 0 || slices.ContainsFunc(g.Succ.Of(b), strays) {
			return
		}
		open += len(g.Succ.Of(b))
	}
}
