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
func (f *Form) Before(s ir.Stmt) Point { return Point{f.graph.BlockOf(s), s} }

// After is the moment just after s has run.
func (f *Form) After(s ir.Stmt) Point { return Point{f.graph.BlockOf(s), s + 1} }

// EndOf is the moment at which control leaves b.
func (f *Form) EndOf(b cfg.Block) Point { return Point{b, f.graph.End(b)} }

// Precedes reports whether s runs on every path to the point.
func (f *Form) Precedes(s ir.Stmt, at Point) bool {
	if b := f.graph.BlockOf(s); b != at.Block {
		return f.dom.Dominates(b, at.Block)
	}
	return s < at.Stmt
}

// Holds reports whether the variable of v is sure to have that value at the point.
func (f *Form) Holds(v Value, at Point) bool {
	x := f.holder(v)
	bound := f.lastBound(x, at)
	if !f.Exposed(x) || bound == None {
		return v == bound
	}
	// Reads in one epoch may each have made their own changed value out of the same older one.
	return f.epochOf(v) == f.epochAt(at) && (v == bound || !f.vars[x].loose && f.unchanged(v) == f.unchanged(bound))
}

// unchanged gives the value from which v came by changes alone.
func (f *Form) unchanged(v Value) Value {
	if f.Kind(v) == Changed {
		return f.changes[v-f.firstChanged].origin
	}
	return v
}

// At gives the value that x has at the point, or None if the form has no name for it.
func (f *Form) At(x ir.Var, at Point) Value {
	v := f.lastBound(x, at)
	if v != None && f.Exposed(x) && f.epochOf(v) != f.epochAt(at) {
		return None
	}
	return v
}

func (f *Form) epochAt(at Point) Value {
	switch {
	case at.Block == cfg.Entry:
		return f.Initial(f.epochVar())
	case at.Stmt == f.graph.End(at.Block):
		return f.states[at.Stmt-1].epochAfter
	}
	return f.states[at.Stmt].epoch
}

func (f *Form) epochOf(v Value) Value {
	switch f.Kind(v) {
	case Assigned:
		return f.states[f.Stmt(v)].epochAfter
	case Changed:
		return f.changes[v-f.firstChanged].epoch
	}
	return f.epochAt(Point{f.Block(v), f.graph.First(f.Block(v))})
}

// lastBound gives the value that x last got on the way down the dominator tree to the point.
func (f *Form) lastBound(x ir.Var, at Point) Value {
	about := &f.vars[x]
	if about.plain() && f.Precedes(f.Stmt(about.only), at) {
		return about.only
	} else if about.plain() {
		return None
	}
	moments, time := f.history().Of(x), f.start[at.Block]+int32(at.Stmt-f.graph.First(at.Block))
	v := moments[sort.Search(len(moments), func(i int) bool { return moments[i].time > time })-1].value
	if v == f.Initial(x) && about.scope > cfg.Entry || about.loose && f.Block(v) != at.Block {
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

func (f *Form) findHistory() *dense.Lists[ir.Var, moment] {
	history := dense.Group(ir.Var(len(f.vars)), func(add func(ir.Var, moment)) {
		for _, e := range f.events {
			add(e.x, e.moment)
		}
	})
	f.events = nil
	return &history
}
