package induction

import (
	"math"
	"slices"

	"quad/analysis/loop"
	"quad/analysis/ssa"
	"quad/ir"
)

// polynomial is a value in the round j of a loop, counted from 0. It lists the coefficients of 1, j, j² and j³, which are
// computed in front of the loop. It is nil for a value that has no such form.
type polynomial []ir.Operand

const highestDegree = 3

// summation works out the polynomials of one loop, and their sums over its rounds.
type summation struct {
	*preheaders
	loop   loop.ID
	known  map[ssa.Value]polynomial
	rounds ir.Operand
	powers [highestDegree + 1]ir.Operand // the sums of 1, j, j² and j³, once they are needed
}

var zero, one = ir.IntConst(0), ir.IntConst(1)

// do computes on integers, where a product with 0 is 0.
func (m *summation) do(op ir.Op, a, b ir.Operand) ir.Operand {
	if op == ir.Mul && (a == zero || b == zero) {
		return zero
	}
	return m.compute(m.loop, op, a, b)
}

// operand gives the polynomial of an operand of s.
func (m *summation) operand(s ir.Stmt, slot int) polynomial {
	if o, fixed := m.Invariant(m.loop, s, slot); fixed {
		return polynomial{o}
	}
	v := m.SSA().Use(s, slot)
	if _, seen := m.known[v]; !seen {
		m.known[v] = nil // for a value that rests on itself
		m.known[v] = m.value(v)
	}
	return m.known[v]
}

func (m *summation) value(v ssa.Value) polynomial {
	s := m.SSA().Stmt(v)
	if s == ir.Nowhere {
		if growth := m.growth(v); len(growth) == 1 {
			return polynomial{m.entering(v), growth[0]}
		}
		return nil
	}
	if !m.exact(s) {
		return nil
	}
	switch op := m.Quads[s].Op; op {
	case ir.Copy:
		return m.operand(s, 0)
	case ir.Neg:
		return m.combine(ir.Sub, polynomial{zero}, m.operand(s, 0))
	case ir.Add, ir.Sub:
		return m.combine(op, m.operand(s, 0), m.operand(s, 1))
	case ir.Mul:
		return m.multiply(m.operand(s, 0), m.operand(s, 1))
	}
	return nil
}

func (m *summation) exact(s ir.Stmt) bool {
	return m.LoopOf(s) == m.loop && m.Quads[s].Op.Computes() && m.Wraps(s) && !m.Values().Converts(s)
}

// entering gives what a phi at the header is in front of the loop.
func (m *summation) entering(phi ssa.Value) ir.Operand {
	if inputs := m.inputs(phi, false); len(inputs) == 1 {
		if v, ok := m.Values().Of(inputs[0]).Const(); ok {
			return ir.Const(v)
		}
	}
	return ir.Name(m.SSA().Var(phi))
}

// inputs lists the values that come to a phi at the header from inside the loop, or else from outside.
func (m *summation) inputs(phi ssa.Value, inside bool) (values []ssa.Value) {
	for i, from := range m.Graph().Pred.Of(m.SSA().Block(phi)) {
		if v := m.SSA().Inputs(phi)[i]; v != ssa.None && m.Loops().Contains(m.loop, from) == inside {
			values = append(values, v)
		}
	}
	return slices.Compact(values)
}

// growth gives what each round adds to a phi at the header.
func (m *summation) growth(phi ssa.Value) polynomial {
	chains := m.SSA()
	if chains.Kind(phi) != ssa.Phi || chains.Block(phi) != m.Loop(m.loop).Header || !m.Values().Of(phi).IsInt() {
		return nil
	}
	back := m.inputs(phi, true)
	if len(back) != 1 {
		return nil
	}
	total := polynomial{zero}
	for v := back[0]; v != phi; {
		s := chains.Stmt(v)
		if s == ir.Nowhere || !m.exact(s) {
			return nil
		}
		op, slot := m.Quads[s].Op, 0
		if op == ir.Add && !m.addsTo(chains.Use(s, 0), phi) {
			slot = 1
		}
		if op == ir.Add || op == ir.Sub {
			total = m.combine(op, total, m.operand(s, 1-slot))
		} else if op != ir.Copy {
			return nil
		}
		v = chains.Use(s, slot)
	}
	return total
}

// addsTo reports whether the loop computes v from a phi.
func (m *summation) addsTo(v, phi ssa.Value) bool {
	work := []ssa.Value{v}
	for i := 0; i < len(work); i++ {
		if s := m.SSA().Stmt(work[i]); s != ir.Nowhere && m.LoopOf(s) == m.loop {
			work = append(work, slices.DeleteFunc(slices.Clone(m.SSA().Uses(s)), func(use ssa.Value) bool { return slices.Contains(work, use) })...)
		}
	}
	return slices.Contains(work, phi)
}

// combine adds or subtracts.
func (m *summation) combine(op ir.Op, a, b polynomial) polynomial {
	if a == nil || b == nil {
		return nil
	}
	result := slices.Repeat(polynomial{zero}, max(len(a), len(b)))
	copy(result, a)
	for i := range b {
		result[i] = m.do(op, result[i], b[i])
	}
	return result
}

func (m *summation) multiply(a, b polynomial) polynomial {
	if a == nil || b == nil || len(a)+len(b)-2 > highestDegree {
		return nil
	}
	result := slices.Repeat(polynomial{zero}, len(a)+len(b)-1)
	for i := range a {
		for j := range b {
			result[i+j] = m.do(ir.Add, result[i+j], m.do(ir.Mul, a[i], b[j]))
		}
	}
	return result
}

// sum adds a polynomial up over all rounds.
func (m *summation) sum(p polynomial) ir.Operand {
	total := zero
	for degree, coefficient := range p {
		if coefficient != zero {
			total = m.do(ir.Add, total, m.do(ir.Mul, coefficient, m.power(degree)))
		}
	}
	return total
}

// power gives the sum of j to a power over k rounds. A product may wrap, so no division can come after one.
func (m *summation) power(degree int) ir.Operand {
	k, sum := m.rounds, &m.powers[degree]
	switch {
	case sum.Kind != ir.Absent:
	case degree == 0:
		*sum = k
	case degree == 1: // k(k-1)/2 is h(2(k-h)-1), with h for k/2, whether k is even or odd
		h := m.half(k)
		*sum = m.do(ir.Mul, h, m.oddBelowTwice(m.do(ir.Sub, k, h)))
	case degree == 2: // that times (2k-1)/3; an exact division by 3 is a product with the number that 3 wraps to 1 with
		third := ir.IntConst(m.Numbers.Wrap(math.MinInt64/3*2 - 1))
		*sum = m.do(ir.Mul, m.power(1), m.do(ir.Mul, m.oddBelowTwice(k), third))
	default:
		*sum = m.do(ir.Mul, m.power(1), m.power(1))
	}
	return *sum
}

func (m *summation) oddBelowTwice(n ir.Operand) ir.Operand {
	return m.do(ir.Sub, m.do(ir.Add, n, n), one)
}

// half gives k/2. From 2^31 rounds on, k has wrapped to a negative number; with 64 bits no run is that long.
func (m *summation) half(k ir.Operand) ir.Operand {
	h := m.do(ir.Quo, k, ir.IntConst(2))
	if m.Numbers == ir.Int32 && k.Kind != ir.ConstOperand {
		done := m.NewLabel("")
		m.emit(m.loop, ir.Quad{Op: ir.If, Rel: ir.Ge, A: k, B: zero, Target: done})
		rest := m.do(ir.Quo, m.do(ir.Sub, k, ir.IntConst(math.MinInt32)), ir.IntConst(2))
		m.emit(m.loop, ir.Quad{Op: ir.Add, Dst: h.Var(), A: rest, B: ir.IntConst(1 << 30)})
		m.add(m.loop, preheaderStatement{label: done})
	}
	return h
}
