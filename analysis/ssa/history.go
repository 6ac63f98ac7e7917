package ssa

import (
	"slices"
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
	if f.Exposed(x) && f.epochOf(v) != f.epochAt(at) {
		return false
	}
	for f.Kind(v) == Changed && !f.vars[x].loose {
		v = f.Inputs(v)[0]
	}
	return v == f.lastBound(x, at)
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

// lastBound gives the assigned, merged or initial value of x that is nearest above the point in the dominator tree.
func (f *Form) lastBound(x ir.Var, at Point) Value {
	about := &f.vars[x]
	v := f.Initial(x)
	switch {
	case about.only > None && f.Precedes(f.Stmt(about.only), at):
		v = about.only
	case about.only == many || about.only > None && about.scope == cfg.Entry:
		v = f.history().at(x, f.history().start[at.Block]+int32(at.Stmt-f.graph.First(at.Block)))
	}
	if v == f.Initial(x) && about.scope > cfg.Entry || about.loose && f.Block(v) != at.Block {
		return None
	}
	return v
}

// history is how each variable's value changes along the walk of the dominator tree, going down and coming back.
type history struct {
	start  []int32 // the time at which the walk enters each block
	events dense.Lists[ir.Var, event]
}

type event struct {
	time  int32
	value Value
}

func (h *history) at(x ir.Var, time int32) Value {
	events := h.events.Of(x)
	return events[sort.Search(len(events), func(i int) bool { return events[i].time > time })-1].value
}

func (f *Form) findHistory() *history {
	h := &history{start: make([]int32, f.graph.Len())}
	var time int32
	for _, b := range f.dom.Order {
		h.start[b] = time
		time += int32(f.graph.End(b)-f.graph.First(b)) + 1
	}
	h.events = dense.Group(ir.Var(len(f.vars)), func(add func(ir.Var, event)) { f.replay(h.start, add) })
	return h
}

func (f *Form) replay(start []int32, add func(ir.Var, event)) {
	current := make([]Value, len(f.vars))
	for x := range ir.Var(len(f.vars)) {
		current[x] = f.Initial(x)
		add(x, event{0, current[x]})
	}
	var undo []rebinding
	var marks []int
	bind := func(x ir.Var, v Value, time int32) {
		undo = append(undo, rebinding{x, binding{value: current[x]}})
		current[x] = v
		add(x, event{time, v})
	}
	for _, b := range f.dom.Order {
		if depth := int(f.dom.Depth(b)); depth < len(marks) {
			for _, change := range slices.Backward(undo[marks[depth]:]) {
				current[change.x] = change.old.value
				add(change.x, event{start[b], change.old.value})
			}
			undo, marks = undo[:marks[depth]], marks[:depth]
		}
		marks = append(marks, len(undo))
		for phi := range f.Phis(b) {
			bind(f.holder(phi), phi, start[b])
		}
		for s := f.graph.First(b); s < f.graph.End(b); s++ {
			if x := f.proc.Quads[s].Dst; x != ir.NoVar {
				bind(x, Def(s), start[b]+int32(s-f.graph.First(b))+1)
			}
		}
	}
}
