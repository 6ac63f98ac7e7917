package ssa

import (
	"quad/analysis/cfg"
	"quad/internal/dense"
	"quad/ir"
)

// site is a block that assigns or merges a variable.
type site struct {
	x     ir.Var
	block cfg.Block
}

// surveyor finds each variable's scope, and the other blocks that assign it.
type surveyor struct {
	*Form
	sites    []site
	lastSite []cfg.Block
	endSpans [ir.Endings][2]cfg.Block // the first and last block, in the tree's order, that ends in each way
}

func (f *Form) survey() []site {
	f.vars = make([]variable, len(f.proc.Vars)+2)
	f.watch()
	s := &surveyor{Form: f, sites: make([]site, 0, len(f.proc.Quads)/3), lastSite: make([]cfg.Block, len(f.vars))}
	for x := ir.NoVar + 1; x < f.memoryVar(); x++ {
		if !f.Exposed(x) {
			f.vars[x].scope = cfg.None // until it is first mentioned
		}
	}
	for _, b := range f.dom.Order {
		for at := f.graph.First(b); at < f.graph.End(b); at++ {
			s.statement(at, b)
		}
		if how, ends := f.ending(b); ends {
			if s.endSpans[how][1] = b; s.endSpans[how][0] == cfg.Entry {
				s.endSpans[how][0] = b
			}
		}
	}
	for x := range f.memoryVar() {
		for how, span := range s.endSpans {
			if f.vars[x].watchers&(1<<how) != 0 && span[0] != cfg.Entry {
				s.read(x, span[0])
				s.read(x, span[1])
			}
		}
	}
	return s.sites
}

// ending says whether control can leave the procedure from b, and how.
func (f *Form) ending(b cfg.Block) (how ir.Ending, ends bool) {
	for _, to := range f.graph.Succ.Of(b) {
		if to == f.graph.Exit() && b != cfg.Entry {
			return f.proc.Quads[f.graph.Last(b)].Ending(), true
		}
	}
	return 0, false
}

func (s *surveyor) statement(at ir.Stmt, b cfg.Block) {
	q := &s.proc.Quads[at]
	for slot := range q.Slots() {
		if x := q.Operand(slot).Reads(); s.vars[x].scope != cfg.Entry {
			s.read(x, b)
		}
	}
	if s.tracksMemory && s.ChangesMemory(q) {
		s.assign(s.memoryVar(), b)
	}
	if s.tracksEpochs && s.ChangesExposed(q) {
		s.assign(s.epochVar(), b)
	}
	if keepsOld(q) {
		s.read(q.Dst, b)
	}
	if q.Dst != ir.NoVar {
		s.assign(q.Dst, b)
		if v := &s.vars[q.Dst]; v.only == None {
			v.only = Def(at)
		} else {
			v.only = many
		}
	}
}

// read widens the scope of x to the whole procedure unless it covers b.
func (s *surveyor) read(x ir.Var, b cfg.Block) {
	scope := s.vars[x].scope
	if scope == b || scope == cfg.Entry || scope != cfg.None && s.dom.Dominates(scope, b) {
		return
	}
	if s.vars[x].scope = cfg.Entry; scope != cfg.None {
		s.sites = append(s.sites, site{x, scope})
	}
}

func (s *surveyor) assign(x ir.Var, b cfg.Block) {
	if s.vars[x].scope == cfg.None {
		s.vars[x].scope = b
	} else if s.read(x, b); s.vars[x].scope != b && s.lastSite[x] != b {
		s.sites = append(s.sites, site{x, b})
	}
	s.lastSite[x] = b
}

// The steps and phi inputs that all variables together may take, and that each may take for every block that
// assigns it. Real programs stay far below these.
const (
	sharedBudget     = 200_000
	budgetPerQuad    = 16
	ownBudgetPerSite = 32
)

// placePhis puts a phi at each block in the iterated dominance frontier of a variable's assignments, after Cytron et al.
func (f *Form) placePhis(assigning []site) {
	g := f.graph
	var phis []site
	if len(assigning) > 0 {
		phis = f.findPhis(assigning)
	}
	f.phis = dense.Group(g.Len(), func(add func(cfg.Block, ir.Var)) {
		for _, phi := range phis {
			add(phi.block, phi.x)
		}
	})
	f.phiBlock, f.inputsAt = make([]cfg.Block, 0, len(phis)), make([]int32, 1, len(phis)+1)
	var inputs int32
	for b := range g.Len() {
		for range f.phis.Of(b) {
			f.phiBlock = append(f.phiBlock, b)
			inputs += int32(len(g.Pred.Of(b)))
			f.inputsAt = append(f.inputsAt, inputs)
		}
	}
	f.phiInputs = make([]Value, inputs)
	f.firstInitial = Def(f.proc.End())
	f.firstMerged = f.firstInitial + Value(len(f.vars))
	f.firstChanged = f.firstMerged + Value(len(phis))
}

func (f *Form) findPhis(assigning []site) []site {
	seeds := dense.Group(ir.Var(len(f.vars)), func(add func(ir.Var, cfg.Block)) {
		for _, s := range assigning {
			add(s.x, s.block)
		}
	})
	frontiers := f.frontiers().Iterator()
	phis := make([]site, 0, 3*len(assigning))
	shared := sharedBudget + budgetPerQuad*len(f.proc.Quads)
	var blocks []cfg.Block
	for x := range ir.Var(len(f.vars)) {
		if len(seeds.Of(x)) == 0 {
			continue
		}
		budget := shared + ownBudgetPerSite*len(seeds.Of(x))
		if x >= f.memoryVar() {
			budget = 1 << 30
		}
		var whole bool
		blocks, whole = frontiers.Append(blocks[:0], seeds.Of(x), f.dom.Depth(f.vars[x].scope), &budget)
		for _, b := range blocks {
			budget -= len(f.graph.Pred.Of(b))
		}
		shared = max(0, min(shared, budget))
		if f.vars[x].loose = !whole || budget < 0; f.vars[x].loose {
			continue
		}
		for _, b := range blocks {
			phis = append(phis, site{x, b})
		}
	}
	return phis
}
