// Package ssa links each read of a variable to the value that it sees, as static single assignment form would,
// but beside the procedure and without renaming anything. These are the sparse chains that findings rest on.
//
// Calls and pointers can reach some variables, the exposed ones. If each call defined them all, the chains would take
// quadratic space. So a call only starts a new epoch, and a read that finds a value from an older epoch gets a fresh
// one of kind [Changed].
// Memory is one more variable, which every store and call changes.
package ssa

import (
	"iter"
	"slices"
	"sync"

	"quad/analysis/cfg"
	"quad/analysis/dom"
	"quad/internal/dense"
	"quad/ir"
)

// Value is something that a variable or memory holds. Values are small consecutive numbers.
type Value int32

// None is no value: what a constant operand reads, or any operand in an unreachable block.
const None Value = 0

// Kind says where a value comes from.
type Kind uint8

// The kinds.
const (
	Assigned Kind = iota // by a statement
	Initial              // held when the procedure starts
	Phi                  // where paths meet, at the start of a block
	Changed              // by a call or a store, which may also have left its one input in place
)

// Chains is the values of one procedure. It covers reachable blocks only.
type Chains struct {
	proc      *ir.Procedure
	graph     *cfg.Graph
	arena     *dense.Arena
	dom       *dom.Tree
	frontiers func() *dom.Frontiers
	vars      []variable // the procedure's, then memory and the epoch

	tracksMemory, tracksEpochs, derefs, catches, hasLoose bool

	firstInitial, firstPhi, firstChanged Value

	uses      dense.Lists[ir.Stmt, Value] // until the walk has passed a statement, the variables that it reads
	assigns   []ir.Var                    // the Dst of each statement, packed for the walks
	states    []state                     // of each statement, if memory or epochs matter
	phis      dense.Lists[cfg.Block, ir.Var]
	phiBlock  []cfg.Block
	inputsAt  []int32 // where the inputs of each phi start
	phiInputs []Value
	changes   []change
	events    []event
	start     []int32 // the time at which the walk enters each block
	observed  []Value // read by something other than an operand: a call, a pointer or the end
	used      []bool

	users       func() *dense.Lists[Value, Value]
	assignments func() *dense.Lists[ir.Var, ir.Stmt]
	needed      func() []bool
	history     func() *dense.Lists[ir.Var, moment]
}

// variable is what is known of a variable as a whole.
type variable struct {
	// scope dominates all that mention the variable, and assigns it first; or it is the entry.
	// Phis outside it would be dead, so there are none.
	scope    cfg.Block
	only     Value // its one assignment, None if there is none, or many
	watchers watchers
	loose    bool // following it across blocks would take quadratic space, so each block starts knowing nothing
}

const many Value = -1

// plain reports whether one assignment comes before every read, so that the walk need not follow the variable.
func (v *variable) plain() bool { return v.only > None && v.scope > cfg.Entry && v.watchers == 0 }

type state struct{ memory, memoryAfter, epoch, epochAfter Value }

type change struct {
	x      ir.Var
	block  cfg.Block
	stmt   ir.Stmt // Nowhere if the change came in along some path to the block
	input  [1]Value
	origin Value // the first value behind it that is not a changed one
	epoch  Value // for a variable, the epoch in which it has this value
}

// Flow gives a procedure's graph and what follows from that.
type Flow interface {
	Graph() *cfg.Graph
	Dom() *dom.Tree
	Frontiers() *dom.Frontiers
}

// New builds the chains of p in an arena. It asks for each part of the flow only when it needs it,
// so another core may be at work on them.
func New(a *dense.Arena, p *ir.Procedure, flow Flow) *Chains {
	c := &Chains{proc: p, arena: a, frontiers: flow.Frontiers, vars: dense.Make[variable](a, len(p.Vars)+2)}
	c.watch()
	c.graph, c.dom = flow.Graph(), flow.Dom()
	c.tracksMemory = c.derefs || c.graph.Has(ir.Load) || c.graph.Has(ir.Store)
	c.placePhis(c.survey())
	c.rename()
	c.findUsed()
	c.users, c.assignments = sync.OnceValue(c.findUsers), sync.OnceValue(c.findAssignments)
	c.needed, c.history = sync.OnceValue(c.findNeeded), sync.OnceValue(c.findHistory)
	return c
}

func (c *Chains) memoryVar() ir.Var { return ir.Var(len(c.vars) - 2) }
func (c *Chains) epochVar() ir.Var  { return ir.Var(len(c.vars) - 1) }

// Len is one more than the last value.
func (c *Chains) Len() Value { return c.firstChanged + Value(len(c.changes)) }

// Def gives the value that s assigns. It also stands for s among users, even if s assigns nothing.
func Def(s ir.Stmt) Value { return Value(s + 1) }

// Initial gives the value that x has when the procedure starts.
func (c *Chains) Initial(x ir.Var) Value { return c.firstInitial + Value(x) }

// FirstPhi is the first of the phis, after which come the changed values.
func (c *Chains) FirstPhi() Value { return c.firstPhi }

// Uses gives the value that each operand of s reads from its variable, by slot. It has no slot for an absent C.
func (c *Chains) Uses(s ir.Stmt) []Value { return c.uses.Of(s) }

// Use gives the value that one operand of s reads from its variable.
func (c *Chains) Use(s ir.Stmt, slot int) Value {
	if uses := c.Uses(s); slot < len(uses) {
		return uses[slot]
	}
	return None
}

// Memory gives the state of memory before s. It is None throughout a procedure that neither loads nor stores.
func (c *Chains) Memory(s ir.Stmt) Value {
	if !c.tracksMemory {
		return None
	}
	return c.states[s].memory
}

// Kind says where v comes from.
func (c *Chains) Kind(v Value) Kind {
	switch {
	case v < c.firstInitial:
		return Assigned
	case v < c.firstPhi:
		return Initial
	case v < c.firstChanged:
		return Phi
	}
	return Changed
}

// Var gives the variable that holds v, or NoVar for a state of memory.
func (c *Chains) Var(v Value) ir.Var {
	if x := c.holder(v); x < c.memoryVar() {
		return x
	}
	return ir.NoVar
}

func (c *Chains) holder(v Value) ir.Var {
	switch c.Kind(v) {
	case Assigned:
		return c.assigns[v-1]
	case Initial:
		return ir.Var(v - c.firstInitial)
	case Phi:
		return c.phis.All()[v-c.firstPhi]
	}
	return c.changes[v-c.firstChanged].x
}

// Block gives the node in which v comes to be.
func (c *Chains) Block(v Value) cfg.Block {
	switch c.Kind(v) {
	case Assigned:
		return c.graph.BlockOf(ir.Stmt(v - 1))
	case Initial:
		return cfg.Entry
	case Phi:
		return c.phiBlock[v-c.firstPhi]
	}
	return c.changes[v-c.firstChanged].block
}

// Stmt gives the statement that assigns v, or Nowhere for the other kinds and for None.
func (c *Chains) Stmt(v Value) ir.Stmt {
	if v < c.firstInitial {
		return ir.Stmt(v - 1)
	}
	return ir.Nowhere
}

// Cause gives the call, store or assignment behind a changed value, or Nowhere if there are several.
func (c *Chains) Cause(v Value) ir.Stmt { return c.changes[v-c.firstChanged].stmt }

// Inputs gives the values that may flow into v: for a phi one for each predecessor of its block (None where that is
// unreachable), and for a changed value the one before it.
func (c *Chains) Inputs(v Value) []Value {
	switch c.Kind(v) {
	case Phi:
		return c.phiInputs[c.inputsAt[v-c.firstPhi]:c.inputsAt[v-c.firstPhi+1]]
	case Changed:
		return c.changes[v-c.firstChanged].input[:]
	}
	return nil
}

// Phis yields the phis of the variables at the start of b.
func (c *Chains) Phis(b cfg.Block) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		first := c.firstPhi + Value(c.phis.Offset(b))
		for i, x := range c.phis.Of(b) {
			if x < c.memoryVar() && !yield(first+Value(i)) {
				return
			}
		}
	}
}

// Phi gives the phi of x at the start of b, or None.
func (c *Chains) Phi(x ir.Var, b cfg.Block) Value {
	if i, found := slices.BinarySearch(c.phis.Of(b), x); found {
		return c.firstPhi + Value(c.phis.Offset(b)) + Value(i)
	}
	return None
}

// Exposed reports whether a call or a pointer may read or change x.
func (c *Chains) Exposed(x ir.Var) bool { return c.vars[x].watchers&byCalls != 0 }

// HasExposed reports whether any variable is exposed.
func (c *Chains) HasExposed() bool { return c.tracksEpochs }

// Derefs reports whether any operand has the form *x.
func (c *Chains) Derefs() bool { return c.derefs }

// Loose reports whether x is followed only within blocks. That happens where its phis would
// outnumber the statements many times over, as in a nest of thousands of loops.
func (c *Chains) Loose(x ir.Var) bool { return c.vars[x].loose }

// Incoming yields each variable's phi at the start of b, with its input from the predecessor at an index of Pred.
func (c *Chains) Incoming(b cfg.Block, pred int) iter.Seq2[Value, Value] {
	return func(yield func(phi, input Value) bool) {
		first := int(c.phis.Offset(b))
		for i, x := range c.phis.Of(b) {
			if x < c.memoryVar() && !yield(c.firstPhi+Value(first+i), c.phiInputs[int(c.inputsAt[first+i])+pred]) {
				return
			}
		}
	}
}

// MemoryAfter gives the state of memory after s.
func (c *Chains) MemoryAfter(s ir.Stmt) Value {
	if !c.tracksMemory {
		return None
	}
	return c.states[s].memoryAfter
}
