package ssa

import (
	"iter"

	"quad/internal/dense"
	"quad/ir"
)

// Statements yields the reachable statements, each after those that dominate it.
func (c *Chains) Statements() iter.Seq2[ir.Stmt, *ir.Quad] {
	return func(yield func(ir.Stmt, *ir.Quad) bool) {
		for _, b := range c.dom.Order {
			for s, end := c.graph.First(b), c.graph.End(b); s < end; s++ {
				if !yield(s, &c.proc.Quads[s]) {
					return
				}
			}
		}
	}
}

// Users lists what reads v: a statement, as its [Def], once for each operand; a phi or a changed value; and
// None for a call, a pointer or the end, which read without naming. Phis that nothing reads are left out.
func (c *Chains) Users(v Value) []Value { return c.users().Of(v) }

func (c *Chains) findUsers() *dense.Lists[Value, Value] {
	users := dense.Group(c.arena, c.Len(), func(group *dense.Grouper[Value, Value]) {
		for s := range c.proc.End() {
			for _, v := range c.Uses(s) {
				if v != None {
					group.Add(v, Def(s))
				}
			}
		}
		for user := c.firstPhi; user < c.Len(); user++ {
			if !c.used[user] {
				continue
			}
			for _, v := range c.Inputs(user) {
				if v != None {
					group.Add(v, user)
				}
			}
		}
		for _, v := range c.observed {
			group.Add(v, None)
		}
	})
	return &users
}

// Prepare builds what [Chains.Users] and [Chains.Holds] would build on first use, for a caller with a core to spare.
func (c *Chains) Prepare() {
	c.users()
	c.history()
}

// Assignments lists the reachable statements whose Dst is x, in the order of [Chains.Statements].
func (c *Chains) Assignments(x ir.Var) []ir.Stmt { return c.assignments().Of(x) }

// AssignedOnce reports whether exactly one reachable statement assigns x.
func (c *Chains) AssignedOnce(x ir.Var) bool { return c.vars[x].only > None }

func (c *Chains) findAssignments() *dense.Lists[ir.Var, ir.Stmt] {
	lists := dense.Group(c.arena, c.memoryVar(), func(group *dense.Grouper[ir.Var, ir.Stmt]) {
		for s, q := range c.Statements() {
			if q.Dst != ir.NoVar {
				group.Add(q.Dst, s)
			}
		}
	})
	return &lists
}

// Used reports whether anything may read v, which is to say that its variable is live where it gets it.
func (c *Chains) Used(v Value) bool { return c.used[v] }

func (c *Chains) findUsed() {
	used := dense.Make[bool](c.arena, c.Len())
	for _, v := range c.uses.All() {
		used[v] = true
	}
	for _, v := range c.observed {
		used[v] = true
	}
	merged := dense.Room[Value](c.arena, c.Len()-c.firstPhi)
	for v := c.firstPhi; v < c.Len(); v++ {
		if used[v] {
			merged = append(merged, v)
		}
	}
	c.spread(used, merged, c.firstPhi)
	c.used = used
}

// Needed reports whether v can affect what the program does. A value that only feeds unneeded ones is not needed.
func (c *Chains) Needed(v Value) bool { return c.needed()[v] }

func (c *Chains) findNeeded() []bool {
	needed := dense.Make[bool](c.arena, c.Len())
	work := append([]Value(nil), c.observed...)
	for s, q := range c.Statements() {
		if !q.Op.OnlyAssigns() {
			work = append(work, Def(s))
		}
	}
	for _, v := range work {
		needed[v] = true
	}
	c.spread(needed, work, Def(0))
	return needed
}

// spread marks what the values in work are made from, and so on through each value from least upward.
func (c *Chains) spread(marked []bool, work []Value, least Value) {
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		inputs := c.Inputs(v)
		if s := c.Stmt(v); s != ir.Nowhere {
			inputs = c.Uses(s)
		}
		for _, input := range inputs {
			if !marked[input] {
				marked[input] = true
				if input >= least {
					work = append(work, input)
				}
			}
		}
	}
}

// Reaching walks back from v through phis and changed values, and lists the assigned and initial ones behind it.
// It stops after limit steps, and then reports false.
func (c *Chains) Reaching(v Value, limit int) (sources []Value, whole bool) {
	seen := map[Value]bool{None: true, v: true}
	for work := []Value{v}; len(work) > 0 && v != None; work = work[1:] {
		if work[0] < c.firstPhi {
			sources = append(sources, work[0])
		}
		for _, input := range c.Inputs(work[0]) {
			if len(seen) > limit {
				return sources, false
			} else if !seen[input] {
				seen[input], work = true, append(work, input)
			}
		}
	}
	return sources, v == None || !c.vars[c.holder(v)].loose
}
