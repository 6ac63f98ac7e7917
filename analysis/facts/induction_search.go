package facts

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/ssa"
	"quad/internal/dense"
	"quad/ir"
)

type inductionTable struct {
	counters dense.Lists[loop.ID, *Counter]
	roles    []role
	roleOf   []int32 // of each statement
}

type role struct {
	counter *Counter
	derived *Derived
}

func (t *inductionTable) role(s ir.Stmt) role { return t.roles[t.roleOf[s]] }

func (t *inductionTable) setRole(s ir.Stmt, r role) {
	t.roleOf[s], t.roles = int32(len(t.roles)), append(t.roles, r)
}

var inductions = Derive(func(p *Proc) *inductionTable {
	loops, chains, w := p.Loops(), p.SSA(), newCounterSearch(p)
	t := &inductionTable{dense.NewLists[loop.ID, *Counter](p.Arena, loops.Len(), int(loops.Len())), dense.Make[role](p.Arena, 2*loops.Len())[:1], dense.Make[int32](p.Arena, p.End())}
	t.counters.Close()
	for l := loop.None + 1; l < loops.Len(); l++ {
		for phi := range chains.Phis(loops.Loops[l].Header) {
			if _, ok := w.follow(l, phi); ok {
				t.add(w.counter(l))
			}
		}
		t.counters.Close()
	}
	return t
})

// add takes the counters of outer loops first.
func (t *inductionTable) add(c *Counter) {
	t.counters.Add(c)
	for _, step := range c.Steps {
		if t.roleOf[step.At] == 0 {
			t.setRole(step.At, role{counter: c})
		}
	}
	for i := range c.Derived {
		d := &c.Derived[i]
		if outer := t.role(d.At).counter; outer == nil || len(outer.Steps) > len(c.Steps) {
			t.setRole(d.At, role{c, d})
		}
	}
}

// counterSearch goes back from the end of a round to its start, along the values of one variable.
// It runs at every keystroke, so it reuses its lists.
type counterSearch struct {
	*Proc
	graph  *cfg.Graph
	chains *ssa.Chains
	loops  *loop.Forest
	known  *Values
	homes  []loop.ID

	values, others []ssa.Value
	steps          []Step
	derived        []Derived
	parents        []int // of each derived variable, the index of its From

	spare struct {
		counters dense.Spare[Counter]
		values   dense.Spare[ssa.Value]
		steps    dense.Spare[Step]
		derived  dense.Spare[Derived]
	}
}

func newCounterSearch(p *Proc) *counterSearch {
	w := &counterSearch{Proc: p, graph: p.Graph(), chains: p.SSA(), loops: p.Loops(), known: p.Values(), homes: p.Homes()}
	w.spare.counters.Arena, w.spare.values.Arena, w.spare.steps.Arena, w.spare.derived.Arena = p.Arena, p.Arena, p.Arena, p.Arena
	return w
}

// counter makes the counter that was just followed.
func (w *counterSearch) counter(l loop.ID) *Counter {
	slices.SortFunc(w.steps, func(a, b Step) int { return int(a.At - b.At) })
	c := &w.spare.counters.Take(1)[0]
	c.Loop, c.Var, c.Values, c.Steps = l, w.chains.Var(w.values[0]), w.spare.values.Clone(w.values), w.spare.steps.Clone(w.steps)
	w.derive(c)
	return c
}

// varies reports whether v may differ between rounds of l.
func (w *counterSearch) varies(l loop.ID, v ssa.Value) bool {
	return w.loops.Encloses(l, w.homes[v]) && w.known.grades[v].shape != constant
}

// mayBeLinear reports whether at most one of the first two operands of s varies in l.
func (w *counterSearch) mayBeLinear(l loop.ID, s ir.Stmt) bool {
	uses := w.chains.Uses(s)
	return len(uses) > 1 && (!w.varies(l, uses[1]) || !w.varies(l, uses[0]))
}

// follow reports whether phi, at the header of l, is a counter's. If not, it gives the value to blame, if there is one.
func (w *counterSearch) follow(l loop.ID, phi ssa.Value) (culprit ssa.Value, ok bool) {
	preds := w.graph.Pred.Of(w.loops.Loops[l].Header)
	if !w.chains.Used(phi) || !w.varies(l, phi) || len(preds) > limits.CounterValues || w.Reserved(w.chains.Var(phi)) {
		return ssa.None, false
	}
	w.values, w.steps = append(w.values[:0], phi), w.steps[:0]
	for i, input := range w.chains.Inputs(phi) {
		if w.loops.Contains(l, preds[i]) {
			w.reach(input)
		}
	}
	for i := 1; i < len(w.values); i++ {
		v := w.values[i]
		switch kind := w.chains.Kind(v); {
		case len(w.values) > limits.CounterValues || len(w.chains.Inputs(v)) > limits.CounterValues:
			return ssa.None, false
		case kind == ssa.Phi:
			for _, input := range w.chains.Inputs(v) {
				w.reach(input)
			}
		case kind != ssa.Assigned || !w.mayBeLinear(l, w.chains.Stmt(v)) || !w.step(l, w.chains.Stmt(v)):
			return v, false
		}
	}
	return ssa.None, len(w.steps) > 0
}

func (w *counterSearch) reach(v ssa.Value) {
	if v != ssa.None && !slices.Contains(w.values, v) {
		w.values = append(w.values, v)
	}
}

// step notes s and the value that it adds to, if s is a step.
func (w *counterSearch) step(l loop.ID, s ir.Stmt) bool {
	step, q := Step{At: s, Sum: s}, &w.Quads[s]
	x := ir.Name(q.Dst)
	if q.Op == ir.Copy && q.A.Kind == ir.NameOperand {
		step.Sum = w.chains.Stmt(w.chains.Use(s, 0))
		if step.Sum == ir.Nowhere {
			return false
		}
		q = &w.Quads[step.Sum]
	}
	slot := 0
	if q.Op == ir.Add && q.B == x {
		slot = 1
	} else if q.Op != ir.Add && q.Op != ir.Sub || q.A != x {
		return false
	}
	var fixed bool
	step.By, fixed = w.Invariant(l, step.Sum, 1-slot)
	if !fixed || step.By.Kind == ir.AddrOperand || w.known.Joins(step.Sum) {
		return false
	}
	step.Down = q.Op == ir.Sub
	old := w.chains.Use(step.Sum, slot)
	if step.Sum != s && !w.chains.Holds(old, w.chains.Before(s)) || w.rounds(step, s) || w.rounds(step, step.Sum) {
		return false
	}
	w.steps = append(w.steps, step)
	w.reach(old)
	return true
}

// rounds reports whether the declared type of what s assigns may change the sum of a step.
func (w *counterSearch) rounds(step Step, s ir.Stmt) bool {
	if !w.known.Converts(s) {
		return false
	}
	// With school numbers a whole sum may be too large to be held as an integer, but "int" leaves it as it is.
	_, whole := step.Amount()
	x := w.Quads[step.At].Dst
	return !whole || w.Numbers != ir.Reals || w.Vars[x].Type != ir.IntType || w.chains.InMemory(x)
}
