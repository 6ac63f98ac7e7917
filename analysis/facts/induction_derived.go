package facts

import (
	"slices"

	"quad/analysis/limits"
	"quad/analysis/ssa"
	"quad/ir"
)

// Derived is a derived induction variable: a statement that takes a counter, or another derived variable,
// and adds, subtracts or multiplies by something that its loop does not change.
type Derived struct {
	At     ir.Stmt
	From   *Derived   // what it reads, or nil for the counter itself
	Slot   int        // the operand of At that varies
	Other  ir.Operand // its other operand, as [Proc.Invariant] gives it
	Source ssa.Value  // the value of the counter from which it is computed, and which the counter still has at At
	Wanted bool       // something reads it that is neither derived from it nor a step of the counter
}

// Chain lists the statements that lead from the counter to d, in order.
func (d *Derived) Chain() []*Derived {
	var chain []*Derived
	for link := d; link != nil; link = link.From {
		chain = append(chain, link)
	}
	slices.Reverse(chain)
	return chain
}

// Apply gives the statement with another operand in place of the one that varies.
func (d *Derived) Apply(p *Proc, varying ir.Operand) ir.Quad {
	q := p.Quads[d.At]
	q.A, q.B = varying, d.Other
	if d.Slot == 1 {
		q.A, q.B = q.B, q.A
	}
	return q
}

// Multiplier gives what the statement multiplies its varying operand by: 1 for a sum, and -1 where it is subtracted.
func (d *Derived) Multiplier(p *Proc) ir.Operand {
	switch op := p.Quads[d.At].Op; {
	case op == ir.Mul:
		return d.Other
	case op == ir.Shl:
		return ir.IntConst(1 << d.Other.Value().N)
	case op == ir.Neg, op == ir.Sub && d.Slot == 1:
		return ir.IntConst(-1)
	}
	return ir.IntConst(1)
}

// derive sorts the readers of a counter's values into Derived and Others.
func (w *counterSearch) derive(c *Counter) {
	w.derived, w.parents, w.others = w.derived[:0], w.parents[:0], w.others[:0]
	for _, v := range c.Values {
		for _, user := range w.chains.Users(v) {
			if slices.Contains(c.Values, user) {
				continue
			}
			if d, ok := w.derivation(c, w.chains.Stmt(user), v, v); ok {
				w.derived, w.parents = append(w.derived, d), append(w.parents, -1)
			} else {
				w.others = append(w.others, user)
			}
		}
	}
	for from, depth := 0, 1; from < len(w.derived); depth++ {
		for end := len(w.derived); from < end; from++ {
			w.deriveFrom(c, from, depth < limits.DerivedChain)
		}
	}
	c.Derived, c.Others = w.spare.derived.Clone(w.derived), w.spare.values.Clone(w.others)
	for i, parent := range w.parents {
		if parent >= 0 {
			c.Derived[i].From = &c.Derived[parent]
		}
	}
}

func (w *counterSearch) deriveFrom(c *Counter, from int, further bool) {
	v := ssa.Def(w.derived[from].At)
	for _, user := range w.chains.Users(v) {
		if d, ok := w.derivation(c, w.chains.Stmt(user), v, w.derived[from].Source); ok && further {
			w.derived, w.parents = append(w.derived, d), append(w.parents, from)
		} else if w.chains.Kind(user) != ssa.Assigned || !slices.Contains(c.Values, user) {
			w.derived[from].Wanted = true
		}
	}
}

// derivation reports whether s, which reads v, derives an induction variable from it.
func (w *counterSearch) derivation(c *Counter, s ir.Stmt, v, source ssa.Value) (d Derived, ok bool) {
	if s == ir.Nowhere || !w.loops.Contains(c.Loop, w.graph.BlockOf(s)) || !w.mayBeLinear(c.Loop, s) {
		return d, false
	}
	p, q, chains := w.Proc, &w.Quads[s], w.chains
	linear := q.Op == ir.Copy || q.Op == ir.Neg || q.Op == ir.Add || q.Op == ir.Sub || q.Op == ir.Mul || q.Op == ir.Shl
	if !linear || q.Dst == c.Var || q.Derefs() || p.Reserved(q.Dst) || p.Values().Joins(s) {
		return d, false
	}
	d = Derived{At: s, Source: source}
	if chains.Use(s, 0) != v {
		d.Slot = 1
	}
	if q.Op.IsBinary() {
		d.Other, ok = p.Invariant(c.Loop, s, 1-d.Slot)
		if !ok {
			return d, false
		}
	}
	if count := d.Other.Value(); q.Op == ir.Shl &&
		(d.Slot == 1 || d.Other.Kind != ir.ConstOperand || count.Kind != ir.IntKind || count.N < 0 || count.N > p.Numbers.Width()-2) {
		return d, false
	}
	return d, !p.convertsDerived(d) && (v == source || chains.Holds(source, chains.Before(s)))
}

// convertsDerived reports whether the declared type of a derived variable may change its value.
func (p *Proc) convertsDerived(d Derived) bool {
	if !p.Values().Converts(d.At) {
		return false
	}
	// As with steps, "int" leaves alone a whole school number, however large.
	declaredInt := func(x ir.Var) bool { return p.Vars[x].Type == ir.IntType && !p.SSA().InMemory(x) }
	q := &p.Quads[d.At]
	wholeOther := q.Op.IsUnary() || d.Other.Kind == ir.NameOperand && declaredInt(d.Other.Var()) || p.Values().Operand(d.At, 1-d.Slot).IsInt()
	return p.Numbers != ir.Reals || !declaredInt(q.Dst) || !declaredInt(q.Operand(d.Slot).Var()) || !wholeOther
}
