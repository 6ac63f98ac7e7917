package facts

import (
	"slices"

	"quad/analysis/loop"
	"quad/analysis/ssa"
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
	Others  []ssa.Value // what else reads it, as [ssa.Chains.Users] lists them

	bounds lazy[Range]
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

// Invariant gives an operand of s as one that has the same value before and throughout the loop l, if it is one.
func (p *Proc) Invariant(l loop.ID, s ir.Stmt, slot int) (ir.Operand, bool) {
	o := p.Quads[s].Operand(slot)
	if !p.MayName(o.Mentions(), p.Top(l)) {
		return o, false
	}
	if o.Kind != ir.NameOperand {
		return o, o.Kind == ir.ConstOperand || o.Kind == ir.AddrOperand
	}
	v := p.SSA().Use(s, slot)
	if value, ok := p.Values().Of(v).Const(); ok && value.Finite() {
		return ir.Const(value), true
	}
	return o, !p.Loops().Encloses(l, p.Home(v))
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
	phi := p.SSA().Phi(x, p.Loop(l).Header)
	if phi == ssa.None {
		return ssa.None
	}
	culprit, _ := newCounterSearch(p).follow(l, phi)
	return culprit
}
