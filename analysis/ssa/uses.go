package ssa

import (
	"iter"

	"quad/internal/dense"
	"quad/ir"
)

// Statements yields the reachable statements, each after those that dominate it.
func (f *Form) Statements() iter.Seq2[ir.Stmt, *ir.Quad] {
	return func(yield func(ir.Stmt, *ir.Quad) bool) {
		for _, b := range f.dom.Order {
			for s, end := f.graph.First(b), f.graph.End(b); s < end; s++ {
				if !yield(s, &f.proc.Quads[s]) {
					return
				}
			}
		}
	}
}

// Users lists what reads v: a statement, as its [Def], once for each operand; a merged or changed value; and
// None for a call, a pointer or the end, which read without naming. Phis that nothing reads are left out.
func (f *Form) Users(v Value) []Value { return f.users().Of(v) }

func (f *Form) findUsers() *dense.Lists[Value, Value] {
	used := f.used()
	users := dense.Group(f.Len(), func(add func(v, user Value)) {
		for s := range f.proc.End() {
			for _, v := range f.Uses(s) {
				if v != None {
					add(v, Def(s))
				}
			}
		}
		for user := f.firstMerged; user < f.Len(); user++ {
			if !used[user] {
				continue
			}
			for _, v := range f.Inputs(user) {
				if v != None {
					add(v, user)
				}
			}
		}
		for _, v := range f.observed {
			add(v, None)
		}
	})
	return &users
}

// Prepare builds what [Form.Users] and [Form.Holds] would build on first use, for a caller with a core to spare.
func (f *Form) Prepare() {
	f.users()
	f.history()
}

// Assignments lists the reachable statements whose Dst is x, in the order of [Form.Statements].
func (f *Form) Assignments(x ir.Var) []ir.Stmt { return f.assignments().Of(x) }

// AssignedOnce reports whether exactly one reachable statement assigns x.
func (f *Form) AssignedOnce(x ir.Var) bool { return f.vars[x].only > None }

func (f *Form) findAssignments() *dense.Lists[ir.Var, ir.Stmt] {
	lists := dense.Group(f.memoryVar(), func(add func(ir.Var, ir.Stmt)) {
		for s, q := range f.Statements() {
			if q.Dst != ir.NoVar {
				add(q.Dst, s)
			}
		}
	})
	return &lists
}

// Used reports whether anything may read v, which is to say that its variable is live where it gets it.
func (f *Form) Used(v Value) bool { return f.used()[v] }

func (f *Form) findUsed() []bool {
	used := make([]bool, f.Len())
	for s := range f.proc.End() {
		for _, v := range f.Uses(s) {
			used[v] = true
		}
	}
	for _, v := range f.observed {
		used[v] = true
	}
	var work []Value
	for v := f.firstMerged; v < f.Len(); v++ {
		if used[v] {
			work = append(work, v)
		}
	}
	f.spread(used, work, f.firstMerged)
	return used
}

// Needed reports whether v can affect what the program does. A value that only feeds unneeded ones is not needed.
func (f *Form) Needed(v Value) bool { return f.needed()[v] }

func (f *Form) findNeeded() []bool {
	needed := make([]bool, f.Len())
	work := append([]Value(nil), f.observed...)
	for s, q := range f.Statements() {
		if !q.Op.OnlyAssigns() {
			work = append(work, Def(s))
		}
	}
	for _, v := range work {
		needed[v] = true
	}
	f.spread(needed, work, Def(0))
	return needed
}

// spread marks what the values in work are made from, and so on through each value from least upward.
func (f *Form) spread(marked []bool, work []Value, least Value) {
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		inputs := f.Inputs(v)
		if s := f.Stmt(v); s != ir.Nowhere {
			inputs = f.Uses(s)
		}
		for _, input := range inputs {
			if !marked[input] {
				if marked[input] = true; input >= least {
					work = append(work, input)
				}
			}
		}
	}
}

// Reaching walks back from v through merged and changed values, and lists the assigned and initial ones behind it.
// It stops after limit steps, and then reports false.
func (f *Form) Reaching(v Value, limit int) (sources []Value, whole bool) {
	seen := map[Value]bool{None: true, v: true}
	for work := []Value{v}; len(work) > 0 && v != None; work = work[1:] {
		if work[0] < f.firstMerged {
			sources = append(sources, work[0])
		}
		for _, input := range f.Inputs(work[0]) {
			if len(seen) > limit {
				return sources, false
			} else if !seen[input] {
				seen[input], work = true, append(work, input)
			}
		}
	}
	return sources, v == None || !f.vars[f.holder(v)].loose
}
