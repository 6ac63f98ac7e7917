package ssa

import (
	"quad/analysis/cfg"
	"quad/analysis/limits"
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
	*Chains
	sites    []site
	lastSite []cfg.Block
	endSpans [ir.Endings][2]cfg.Block // the first and last block, in the tree's order, that ends in each way
}

func (c *Chains) survey() []site {
	s := &surveyor{Chains: c, sites: dense.Room[site](c.arena, len(c.proc.Quads)/2), lastSite: dense.Make[cfg.Block](c.arena, len(c.vars))}
	for x := ir.NoVar + 1; x < c.memoryVar(); x++ {
		if !c.Exposed(x) {
			c.vars[x].scope = cfg.None // until it is first mentioned
		}
	}
	for _, b := range c.dom.Order {
		s.block(b)
		if how, ends := c.ending(b); ends {
			s.endSpans[how][1] = b
			if s.endSpans[how][0] == cfg.Entry {
				s.endSpans[how][0] = b
			}
		}
	}
	for x := range c.memoryVar() {
		for how, span := range s.endSpans {
			if c.vars[x].watchers&(1<<how) != 0 && span[0] != cfg.Entry {
				s.read(x, span[0])
				s.read(x, span[1])
			}
		}
	}
	return s.sites
}

// ending says whether control can leave the procedure from b, and how.
func (c *Chains) ending(b cfg.Block) (how ir.Ending, ends bool) {
	for _, to := range c.graph.Succ.Of(b) {
		if to == c.graph.Exit() && b != cfg.Entry {
			return c.proc.Quads[c.graph.Last(b)].Ending(), true
		}
	}
	return 0, false
}

func (s *surveyor) block(b cfg.Block) {
	vars, hasEffects := s.vars, s.tracksMemory || s.tracksEpochs || s.catches
	for at, end := s.graph.First(b), s.graph.End(b); at < end; at++ {
		for _, x := range s.Uses(at) {
			// Most reads are of a variable whose scope is the entry or b, and one test for both is one that a processor foresees.
			if scope := uint32(vars[x].scope); min(scope, scope^uint32(b)) != 0 {
				s.read(ir.Var(x), b)
			}
		}
		if hasEffects {
			s.effects(&s.proc.Quads[at], b)
		}
		if x := s.assigns[at]; x != ir.NoVar {
			s.assign(x, b)
			if v := &vars[x]; v.only == None {
				v.only = Def(at)
			} else {
				v.only = many
			}
		}
	}
}

func (s *surveyor) effects(q *ir.Quad, b cfg.Block) {
	if s.tracksMemory && s.ChangesMemory(q) {
		s.assign(s.memoryVar(), b)
	}
	if s.tracksEpochs && s.ChangesExposed(q) {
		s.assign(s.epochVar(), b)
	}
	if keepsOld(q) {
		s.read(q.Dst, b)
	}
}

// read widens the scope of x to the whole procedure unless it covers b.
func (s *surveyor) read(x ir.Var, b cfg.Block) {
	scope := s.vars[x].scope
	if scope == b || scope == cfg.Entry || scope != cfg.None && s.dom.Dominates(scope, b) {
		return
	}
	s.vars[x].scope = cfg.Entry
	if scope != cfg.None {
		s.sites = append(s.sites, site{x, scope})
	}
}

func (s *surveyor) assign(x ir.Var, b cfg.Block) {
	if s.vars[x].scope == cfg.None {
		s.vars[x].scope = b
		return
	}
	s.read(x, b)
	if s.vars[x].scope != b && s.lastSite[x] != b {
		s.sites = append(s.sites, site{x, b})
	}
	s.lastSite[x] = b
}

// placePhis puts a phi at each block in the iterated dominance frontier of a variable's assignments, after Cytron et al.
func (c *Chains) placePhis(assigning []site) {
	g := c.graph
	var phis []site
	if len(assigning) > 0 {
		phis = c.findPhis(assigning)
	}
	c.phis = dense.Group(c.arena, g.Len(), func(group *dense.Grouper[cfg.Block, ir.Var]) {
		for _, phi := range phis {
			group.Add(phi.block, phi.x)
		}
	})
	c.phiBlock, c.inputsAt = dense.Room[cfg.Block](c.arena, len(phis)), dense.Make[int32](c.arena, len(phis)+1)[:1]
	var inputs int32
	for b := range g.Len() {
		for range c.phis.Of(b) {
			c.phiBlock = append(c.phiBlock, b)
			inputs += int32(len(g.Pred.Of(b)))
			c.inputsAt = append(c.inputsAt, inputs)
		}
	}
	c.phiInputs = dense.Make[Value](c.arena, inputs)
	c.firstInitial = Def(c.proc.End())
	c.firstPhi = c.firstInitial + Value(len(c.vars))
	c.firstChanged = c.firstPhi + Value(len(phis))
}

func (c *Chains) findPhis(assigning []site) []site {
	seeds := dense.Group(c.arena, ir.Var(len(c.vars)), func(group *dense.Grouper[ir.Var, cfg.Block]) {
		for _, s := range assigning {
			group.Add(s.x, s.block)
		}
	})
	frontiers := c.frontiers().Iterator()
	phis := dense.Room[site](c.arena, 2*len(assigning))
	shared := limits.PhiSteps + limits.PhiStepsPerStatement*len(c.proc.Quads)
	var blocks []cfg.Block
	for x := range ir.Var(len(c.vars)) {
		if len(seeds.Of(x)) == 0 {
			continue
		}
		budget := shared + limits.PhiStepsPerAssignment*len(seeds.Of(x))
		if x >= c.memoryVar() {
			budget = 1 << 30
		}
		var whole bool
		blocks, whole = frontiers.Append(blocks[:0], seeds.Of(x), c.dom.Depth(c.vars[x].scope), &budget)
		for _, b := range blocks {
			budget -= len(c.graph.Pred.Of(b))
		}
		shared = max(0, min(shared, budget))
		c.vars[x].loose = !whole || budget < 0
		if c.vars[x].loose {
			c.hasLoose = true
			continue
		}
		for _, b := range blocks {
			phis = append(phis, site{x, b})
		}
	}
	return phis
}
