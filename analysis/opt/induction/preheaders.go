package induction

import (
	"maps"
	"slices"

	"quad/analysis/facts"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/ir"
	"quad/ir/edit"
)

// preheaders gathers what one batch computes in front of its loops.
type preheaders struct {
	rule.Context
	*edit.Batch
	code map[loop.ID][]preheaderStatement
}

type preheaderStatement struct {
	quad  ir.Quad
	model ir.Stmt // the statement that it is spelled like, or Nowhere
	moved bool    // it is the model itself
	label ir.Stmt // if not 0, it is this new label and no statement
}

func newPreheaders(c rule.Context, b *edit.Batch) *preheaders {
	return &preheaders{c, b, map[loop.ID][]preheaderStatement{}}
}

// preheaderCost counts the statements that a rewrite of the loop l would put in front of it.
func preheaderCost(c rule.Context, l loop.ID, change func(*preheaders)) int {
	trial := newPreheaders(c, edit.NewBatch(c.Procedure))
	change(trial)
	return len(trial.code[l])
}

func (u *preheaders) add(l loop.ID, s preheaderStatement) { u.code[l] = append(u.code[l], s) }

func (u *preheaders) emit(l loop.ID, q ir.Quad) {
	u.add(l, preheaderStatement{quad: q, model: ir.Nowhere})
}

// compute gives an operand that holds a op b throughout the loop l. It only adds a statement where it has to.
func (u *preheaders) compute(l loop.ID, op ir.Op, a, b ir.Operand) ir.Operand {
	if a.Kind == ir.ConstOperand && (b.Kind == ir.ConstOperand || op.IsUnary()) {
		if v, err := ir.Eval(u.Numbers, op, a.Value(), b.Value()); err == nil && v.Finite() {
			return ir.Const(v)
		}
	}
	if a.Kind == ir.ConstOperand && op.Commutes() {
		a, b = b, a
	}
	if op == ir.Copy || op == ir.Mul && b == ir.IntConst(1) || (op == ir.Add || op == ir.Sub) && b == ir.IntConst(0) {
		return a
	}
	q := ir.Quad{Op: op, Dst: u.NewVar("", ir.Undeclared), A: a, B: b}
	u.emit(l, positively(u.Numbers, q))
	return ir.Name(q.Dst)
}

// hold gives a new variable that keeps the value which an operand has in front of the loop l.
func (u *preheaders) hold(l loop.ID, o ir.Operand) ir.Operand {
	q := rewrite.Copy(u.NewVar("", ir.Undeclared), o)
	u.emit(l, q)
	return ir.Name(q.Dst)
}

// replay computes a chain of derived variables for one value of their counter.
func (u *preheaders) replay(l loop.ID, chain []*facts.Derived, o ir.Operand) ir.Operand {
	for _, link := range chain {
		q := link.Apply(u.Proc, o)
		if q.Op == ir.Shl { // a bound may be a fraction
			q.Op, q.B = ir.Mul, link.Multiplier(u.Proc)
		}
		o = u.compute(l, q.Op, q.A, q.B)
	}
	return o
}

// start gives the value of a counter in front of its loop: a constant if it is one.
func (u *preheaders) start(counter *facts.Counter) ir.Operand {
	if v, ok := u.Values().Of(u.Entering(counter)).Const(); ok && v.Finite() {
		return ir.Const(v)
	}
	return ir.Name(counter.Var)
}

// finish writes the preheaders.
func (u *preheaders) finish() {
	for _, l := range slices.Sorted(maps.Keys(u.code)) {
		rewrite.Preheader(u.Context, u.Batch, l, func(at edit.Place) { u.put(l, at) })
	}
}

func (u *preheaders) put(l loop.ID, at edit.Place) {
	for _, s := range u.code[l] {
		if s.label != 0 {
			u.PutLabel(at, s.label)
			continue
		}
		if !s.moved {
			u.InsertLike(at, s.quad, s.model)
			continue
		}
		if s.quad != u.Quads[s.model] {
			u.Replace(s.model, s.quad)
		}
		u.Move(s.model, at)
	}
}

// positively writes x + -4 as x - 4, and x - -4 as x + 4.
func positively(m ir.Numbers, q ir.Quad) ir.Quad {
	if v := q.B.Value(); (q.Op == ir.Add || q.Op == ir.Sub) && q.B.Kind == ir.ConstOperand && v.Kind == ir.IntKind && v.N < 0 && m.Wrap(-v.N) > 0 {
		q.Op, q.B = ir.Add+ir.Sub-q.Op, ir.IntConst(-v.N)
	}
	return q
}

// assumedRounds is how often a loop is taken to go round where that cannot be counted.
const assumedRounds = 4

// pays reports whether statements saved in each round of l are likely to outweigh those added in front of it.
func pays(c rule.Context, l loop.ID, saved, added int) bool {
	rounds := int64(assumedRounds)
	if _, count, ok := c.Counted(l); ok && (c.Loop(l).Exits == 1 || count.Stays < rounds) {
		rounds = min(count.Stays, 1<<20)
	}
	return saved > 0 && int64(saved)*rounds > int64(added)
}
