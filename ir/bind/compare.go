package bind

import (
	"quad/ir"
	"quad/ir/build"
	"quad/ir/print"
)

// SameQuads compares statements with a procedure's by the names of their variables. It gives the first that differs.
func SameQuads(quads []ir.Quad, names print.Names, p *ir.Procedure) (ir.Stmt, bool) {
	pairs := make([]ir.Var, len(p.Vars)) // what each of the procedure's variables was found to be, from 1
	sameVar := func(x, y ir.Var) bool {
		if x == ir.NoVar || y == ir.NoVar || pairs[y] != 0 {
			return x == ir.NoVar && y == ir.NoVar || pairs[y] == x+1
		}
		want, have := names.Variable(x), &p.Vars[y]
		pairs[y] = x + 1
		return (want.Name == have.Name || build.IsHidden(want.Name) && build.IsHidden(have.Name)) && want.Size == have.Size &&
			(want.Type == have.Type || have.OwnType != 0 || p.OnlyIntegers)
	}
	same := func(a, b ir.Operand) bool {
		switch a.Kind {
		case ir.Absent, ir.ConstOperand:
			return a == b
		case ir.TextOperand:
			return b.Kind == a.Kind && names.Text(a.TextIndex()) == p.Texts[b.TextIndex()]
		}
		return b.Kind == a.Kind && sameVar(a.Var(), b.Var())
	}
	for s := range min(len(quads), len(p.Quads)) {
		a, b := &quads[s], &p.Quads[s]
		alike := a.Op == b.Op && a.Rel == b.Rel && (a.Negated == b.Negated || int(a.Target) == s+1) && a.ByRef == b.ByRef && a.Target == b.Target &&
			(sameVar(a.Dst, b.Dst) || a.Op == ir.Write && b.Dst == ir.NoVar && names.Variable(a.Dst).Is(ir.Temp)) && // nothing reads it any more
			a.Slots() == b.Slots() && (a.List == nil || sameList(a, b))
		for slot := 0; alike && slot < a.Slots(); slot++ {
			alike = same(a.Operand(slot), b.Operand(slot))
		}
		if !alike {
			return ir.Stmt(s), false
		}
	}
	return ir.Stmt(min(len(quads), len(p.Quads))), len(quads) == len(p.Quads)
}

func sameList(a, b *ir.Quad) bool {
	x, y := a.List, b.List
	return x.Stacked == y.Stacked && x.Format == y.Format &&
		(a.Op == ir.Write || x.Callee == y.Callee && x.Defined == y.Defined && (x.Stacked == 0 || x.LastFirst == y.LastFirst))
}
