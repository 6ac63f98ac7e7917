package dataflow

import (
	"github.com/bits-and-blooms/bitset"

	"quad/ir"
)

// expressions numbers the right-hand sides of a procedure, as they are written, and knows what changes each.
type expressions struct {
	Code
	first           []ir.Stmt // that computes each
	number          map[ir.Quad]uint
	reading         [][]uint // by variable
	exposed, memory Set      // those that read an exposed variable, and memory
}

// Expression gives the right-hand side of q, if that is an operation or a load.
func Expression(q *ir.Quad) (e ir.Quad, ok bool) {
	return ir.Quad{Op: q.Op, A: q.A, B: q.B}, q.Op == ir.Load || q.Op.Computes() && q.Op != ir.Copy
}

func (c Code) expressions() *expressions {
	all := &expressions{Code: c, number: map[ir.Quad]uint{}, reading: make([][]uint, len(c.Proc.Vars)), exposed: bitset.New(0), memory: bitset.New(0)}
	for s := range c.Proc.End() {
		e, computes := Expression(&c.Proc.Quads[s])
		if _, known := all.number[e]; known || !computes || c.MostExpressions > 0 && len(all.first) == c.MostExpressions {
			continue
		}
		i := uint(len(all.first))
		all.number[e], all.first = i, append(all.first, s)
		all.memory.SetTo(i, e.Op == ir.Load || e.Derefs())
		for _, x := range [...]ir.Var{e.A.Reads(), e.B.Reads()} {
			if x != ir.NoVar {
				all.reading[x] = append(all.reading[x], i)
				all.exposed.SetTo(i, all.exposed.Test(i) || c.SSA.Exposed(x))
			}
		}
	}
	return all
}

// ExpressionCount is the number of different right-hand sides that take part.
func (c Code) ExpressionCount() int { return len(c.expressions().first) }

// at gives the number of the expression that s computes.
func (all *expressions) at(s ir.Stmt) (i uint, ok bool) {
	e, computes := Expression(&all.Proc.Quads[s])
	i, ok = all.number[e]
	return i, ok && computes
}

// Spoils reports whether q may change the value of the right-hand side of e.
func (c Code) Spoils(q, e *ir.Quad) bool {
	changes := func(x ir.Var) bool {
		return x != ir.NoVar && (x == q.Dst || c.SSA.Exposed(x) && c.SSA.ChangesExposed(q))
	}
	return changes(e.A.Reads()) || changes(e.B.Reads()) || (e.Op == ir.Load || e.Derefs()) && c.SSA.ChangesMemory(q)
}

// spoil adds to a set the expressions whose value s may change.
func (all *expressions) spoil(s ir.Stmt, set Set) {
	q := &all.Proc.Quads[s]
	for _, i := range all.reading[q.Dst] {
		set.Set(i)
	}
	if all.SSA.ChangesExposed(q) {
		set.InPlaceUnion(all.exposed)
	}
	if all.SSA.ChangesMemory(q) {
		set.InPlaceUnion(all.memory)
	}
}

// Available is the problem of available expressions. The members index the list that it also gives,
// which has for each expression the first statement that computes it.
func (c Code) Available() (*Problem, []ir.Stmt) {
	all := c.expressions()
	p := newProblem(c.Graph, c.Graph.Reachable(), len(all.first))
	p.all = p.empty().Complement()
	for _, b := range p.Blocks {
		for s := c.Graph.First(b); s < c.Graph.End(b); s++ {
			if i, computes := all.at(s); computes {
				p.Gen[b].Set(i)
				p.Kill[b].Clear(i)
			}
			all.spoil(s, p.Kill[b])
		}
		p.Gen[b].InPlaceDifference(p.Kill[b])
	}
	return p, all.first
}

// Busy is the problem of very busy expressions, with members as in [Code.Available].
func (c Code) Busy() (*Problem, []ir.Stmt) {
	all := c.expressions()
	p := newProblem(c.Graph, c.Graph.Reachable(), len(all.first))
	p.all, p.backward = p.empty().Complement(), true
	for _, b := range p.Blocks {
		for s := c.Graph.First(b); s < c.Graph.End(b); s++ {
			if i, computes := all.at(s); computes && !p.Kill[b].Test(i) {
				p.Gen[b].Set(i)
			}
			all.spoil(s, p.Kill[b])
		}
	}
	return p, all.first
}
