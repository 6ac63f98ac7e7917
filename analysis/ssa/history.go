package ssa

import (
	"sort"

	"quad/analysis/cfg"
	"quad/internal/dense"
	"quad/ir"
)

// Point is a moment within a node: just before Stmt, or at the node's end if Stmt is its End.
type Point struct {
	Block cfg.Block
	Stmt  ir.Stmt
}

// Before is the moment just before s runs.
func (c *Chains) Before(s ir.Stmt) Point { return Point{c.graph.BlockOf(s), s} }

// After is the moment just after s has run.
func (c *Chains) After(s ir.Stmt) Point { return Point{c.graph.BlockOf(s), s + 1} }

// EndOf is the moment at which control leaves b.
func (c *Chains) EndOf(b cfg.Block) Point { return Point{b, c.graph.End(b)} }

// Precedes reports whether s runs on every path to the point.
func (c *Chains) Precedes(s ir.Stmt, at Point) bool {
	if b := c.graph.BlockOf(s); b != at.Block {
		return c.dom.Dominates(b, at.Block)
	}
	return s < at.Stmt
}

// Holds reports whether the variable of v is sure to have that value at the point.
func (c *Chains) Holds(v Value, at Point) bool {
	x := c.holder(v)
	bound := c.lastBound(x, at)
	if !c.Exposed(x) || bound == None {
		return v == bound
	}
	// Reads in one epoch may each have made their own changed value out of the same older one.
	return c.epochOf(v) == c.epochAt(at) && (v == bound || !c.vars[x].loose && c.unchanged(v) == c.unchanged(bound))
}

// unchanged gives the value from which v came by changes alone.
func (c *Chains) unchanged(v Value) Value {
	if c.Kind(v) == Changed {
		return c.changes[v-c.firstChanged].origin
	}
	return v
}

// At gives the value that x has at the point, or None if the chains have no name for it.
func (c *Chains) At(x ir.Var, at Point) Value {
	v := c.lastBound(x, at)
	if v != None && c.Exposed(x) && c.epochOf(v) != c.epochAt(at) {
		return None
	}
	return v
}

func (c *Chains) epochAt(at Point) Value {
	switch {
	case at.Block == cfg.Entry:
		return c.Initial(c.epochVar())
	case at.Stmt == c.graph.End(at.Block):
		return c.states[at.Stmt-1].epochAfter
	}
	return c.states[at.Stmt].epoch
}

func (c *Chains) epochOf(v Value) Value {
	switch c.Kind(v) {
	case Assigned:
		return c.states[c.Stmt(v)].epochAfter
	case Changed:
		return c.changes[v-c.firstChanged].epoch
	}
	return c.epochAt(Point{c.Block(v), c.graph.First(c.Block(v))})
}

// lastBound gives the value that x last got on the way down the dominator tree to the point.
func (c *Chains) lastBound(x ir.Var, at Point) Value {
	about := &c.vars[x]
	if about.plain() && c.Precedes(c.Stmt(about.only), at) {
		return about.only
	} else if about.plain() {
		return None
	}
	moments, time := c.history().Of(x), c.start[at.Block]+int32(at.Stmt-c.graph.First(at.Block))
	v := moments[sort.Search(len(moments), func(i int) bool { return moments[i].time > time })-1].value
	if v == c.Initial(x) && about.scope > cfg.Entry || about.loose && c.Block(v) != at.Block {
		return None
	}
	return v
}

// event is a change of a variable's value along the walk of the dominator tree, going down or coming back.
type event struct {
	x ir.Var
	moment
}

type moment struct {
	time  int32
	value Value
}

func (c *Chains) findHistory() *dense.Lists[ir.Var, moment] {
	history := dense.Group(c.arena, ir.Var(len(c.vars)), func(group *dense.Grouper[ir.Var, moment]) {
		for _, e := range c.events {
			group.Add(e.x, e.moment)
		}
	})
	c.events = nil
	return &history
}
