package facts

import (
	"slices"

	"quad/analysis/loop"
	"quad/analysis/ssa"
	"quad/internal/dense"
	"quad/ir"
)

// Counter is a basic induction variable: all that a loop does to it is to add amounts that are the same on every round.
// A variable that only an inner loop steps is a counter of that loop and of each around it that does not reset it.
type Counter struct {
	Loop    loop.ID
	Var     ir.Var
	Values  []ssa.Value // all that it holds in the loop; the first is its phi at the header
	Steps   []Step      // in the order of the text
	Derived []Derived   // each after the one that it is computed from
	Others  []ssa.Value // what else reads it, as [ssa.Form.Users] lists them
}

// Step is an assignment of a counter: i := i + 1, or i := t after t := i + 1.
type Step struct {
	At   ir.Stmt    // assigns the counter
	Sum  ir.Stmt    // adds the amount; it is At unless a temporary carries the sum
	By   ir.Operand // a constant, or a name that the loop does not change
	Down bool       // By is subtracted
}

// Amount gives what the step adds, if that is a constant integer.
func (s Step) Amount() (n int64, ok bool) {
	v := s.By.Value()
	if s.Down {
		v.N = -v.N
	}
	return v.N, s.By.Kind == ir.ConstOperand && v.Kind == ir.IntKind
}

// Phi is the counter's value at the start of a round.
func (c *Counter) Phi() ssa.Value { return c.Values[0] }

// StepsAt reports whether s assigns the counter.
func (c *Counter) StepsAt(s ir.Stmt) bool {
	return slices.ContainsFunc(c.Steps, func(step Step) bool { return step.At == s })
}

// Counters lists the basic induction variables of l whose values are read. The caller must not change the list.
func (p *Proc) Counters(l loop.ID) []*Counter { return inductions(p).counters.Of(l) }

// AllCounters lists the counters of every loop. The caller must not change the list.
func (p *Proc) AllCounters() []*Counter { return inductions(p).counters.All() }

// CounterOf gives x as a counter of the loop l, or nil.
func (p *Proc) CounterOf(l loop.ID, x ir.Var) *Counter {
	all := p.Counters(l)
	if i, found := slices.BinarySearchFunc(all, x, func(c *Counter, x ir.Var) int { return int(c.Var - x) }); found {
		return all[i]
	}
	return nil
}

// SteppedAt gives the counter that s steps, as one of the outermost loop in which it is a counter; or nil.
func (p *Proc) SteppedAt(s ir.Stmt) *Counter {
	if r := inductions(p).role(s); r.derived == nil {
		return r.counter
	}
	return nil
}

// DerivedAt gives the induction variable that s derives from a counter, or nil. Its counter is that of the
// outermost loop that has no more steps of it than the innermost.
func (p *Proc) DerivedAt(s ir.Stmt) (*Counter, *Derived) {
	if r := inductions(p).role(s); r.derived != nil {
		return r.counter, r.derived
	}
	return nil, nil
}

// Fixed gives an operand of s as one that has the same value before and throughout the loop l, if it is one.
func (p *Proc) Fixed(l loop.ID, s ir.Stmt, slot int) (ir.Operand, bool) {
	o := p.Quads[s].Operand(slot)
	if o.Kind != ir.NameOperand {
		return o, o.Kind == ir.ConstOperand || o.Kind == ir.AddrOperand
	}
	v := p.SSA().Use(s, slot)
	if value, ok := p.Values().Of(v).Const(); ok && value.Finite() {
		return ir.Const(value), true
	}
	return o, !p.Loops().Contains(l, p.SSA().Block(v))
}

// Entering gives the value with which a counter enters its loop, or None if that depends on the way in.
func (p *Proc) Entering(c *Counter) ssa.Value {
	start := ssa.None
	for _, v := range p.SSA().Inputs(c.Phi()) {
		if v == ssa.None || slices.Contains(c.Values, v) {
			continue
		}
		if start != ssa.None && start != v {
			return ssa.None
		}
		start = v
	}
	return start
}

// NoStep gives a value of x in the loop l that keeps it from being a counter, or None if it finds none to blame.
func (p *Proc) NoStep(l loop.ID, x ir.Var) ssa.Value {
	phi := p.SSA().Phi(x, p.Loops().Loops[l].Header)
	if phi == ssa.None {
		return ssa.None
	}
	culprit, _ := newCycleWalk(p).follow(l, phi)
	return culprit
}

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

func (t *inductionTable) cast(s ir.Stmt, r role) {
	t.roleOf[s], t.roles = int32(len(t.roles)), append(t.roles, r)
}

var inductions = Derive(func(p *Proc) *inductionTable {
	loops, form, w := p.Loops(), p.SSA(), newCycleWalk(p)
	t := &inductionTable{dense.NewLists[loop.ID, *Counter](loops.Len(), int(loops.Len())), []role{{}}, make([]int32, p.End())}
	t.counters.Close()
	for l := loop.None + 1; l < loops.Len(); l++ {
		for phi := range form.Phis(loops.Loops[l].Header) {
			if _, ok := w.follow(l, phi); ok {
				t.add(p, &Counter{Loop: l, Var: form.Var(phi), Values: slices.Clone(w.values), Steps: slices.Clone(w.steps)})
			}
		}
		t.counters.Close()
	}
	return t
})

// add takes the counters of outer loops first.
func (t *inductionTable) add(p *Proc, c *Counter) {
	slices.SortFunc(c.Steps, func(a, b Step) int { return int(a.At - b.At) })
	p.derive(c)
	t.counters.Add(c)
	for _, step := range c.Steps {
		if t.roleOf[step.At] == 0 {
			t.cast(step.At, role{counter: c})
		}
	}
	for i := range c.Derived {
		d := &c.Derived[i]
		if outer := t.role(d.At).counter; outer == nil || len(outer.Steps) > len(c.Steps) {
			t.cast(d.At, role{c, d})
		}
	}
}

// cycleWalk goes back from the end of a round to its start, along the values of one variable.
type cycleWalk struct {
	*Proc
	form   *ssa.Form
	loops  *loop.Forest
	values []ssa.Value
	steps  []Step
}

func newCycleWalk(p *Proc) *cycleWalk { return &cycleWalk{Proc: p, form: p.SSA(), loops: p.Loops()} }

// mostCounterValues bounds the walk, so that a variable that is stepped deep in a nest is not followed from every level.
const mostCounterValues = 32

// follow reports whether phi, at the header of l, is a counter's. If not, it gives the value to blame, if there is one.
func (w *cycleWalk) follow(l loop.ID, phi ssa.Value) (culprit ssa.Value, ok bool) {
	preds := w.Graph().Pred.Of(w.loops.Loops[l].Header)
	if !w.form.Used(phi) || len(preds) > mostCounterValues {
		return ssa.None, false
	}
	w.values, w.steps = append(w.values[:0], phi), w.steps[:0]
	for i, input := range w.form.Inputs(phi) {
		if w.loops.Contains(l, preds[i]) {
			w.reach(input)
		}
	}
	for i := 1; i < len(w.values); i++ {
		v := w.values[i]
		switch kind := w.form.Kind(v); {
		case len(w.values) > mostCounterValues || len(w.form.Inputs(v)) > mostCounterValues:
			return ssa.None, false
		case kind == ssa.Merged:
			for _, input := range w.form.Inputs(v) {
				w.reach(input)
			}
		case kind != ssa.Assigned || !w.step(l, w.form.Stmt(v)):
			return v, false
		}
	}
	return ssa.None, len(w.steps) > 0
}

func (w *cycleWalk) reach(v ssa.Value) {
	if v != ssa.None && !slices.Contains(w.values, v) {
		w.values = append(w.values, v)
	}
}

// step notes s and the value that it adds to, if s is a step.
func (w *cycleWalk) step(l loop.ID, s ir.Stmt) bool {
	step, q := Step{At: s, Sum: s}, &w.Quads[s]
	x := ir.Name(q.Dst)
	if q.Op == ir.Copy && q.A.Kind == ir.NameOperand {
		if step.Sum = w.form.Stmt(w.form.Use(s, 0)); step.Sum == ir.Nowhere {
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
	if step.By, fixed = w.Fixed(l, step.Sum, 1-slot); !fixed || step.By.Kind == ir.AddrOperand {
		return false
	}
	step.Down = q.Op == ir.Sub
	old := w.form.Use(step.Sum, slot)
	if step.Sum != s && !w.form.Holds(old, w.form.Before(s)) || w.rounds(step, s) || w.rounds(step, step.Sum) {
		return false
	}
	w.steps = append(w.steps, step)
	w.reach(old)
	return true
}

// rounds reports whether the declared type of what s assigns may change the sum of a step.
func (w *cycleWalk) rounds(step Step, s ir.Stmt) bool {
	if !w.Values().Converts(s) {
		return false
	}
	// With school numbers a whole sum may be too large to be held as an integer, but "int" leaves it as it is.
	_, whole := step.Amount()
	x := w.Quads[step.At].Dst
	return !whole || w.Numbers != ir.Reals || w.Vars[x].Type != ir.IntType || w.form.InMemory(x)
}
