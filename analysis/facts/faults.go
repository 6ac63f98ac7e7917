package facts

import "quad/ir"

// MayFault reports whether s may fault on some input, wherever it is put with the same operands.
func (p *Proc) MayFault(s ir.Stmt) bool {
	q, values := &p.Quads[s], p.Values()
	if q.Derefs() {
		return true
	}
	switch q.Op {
	case ir.Quo, ir.Div, ir.Mod:
		a, b := values.Operand(s, 0), values.Operand(s, 1)
		divisor, constant := b.Const()
		return (!constant || !divisor.True()) && (p.Numbers == ir.Reals || !a.IsReal() && !b.IsReal())
	case ir.Complement, ir.Shl, ir.Shr, ir.BitAnd, ir.BitOr, ir.BitXor:
		return !values.Operand(s, 0).IsInt() || !values.Operand(s, 1).IsInt()
	case ir.Load, ir.Store:
		address := sum(p.Numbers, ir.Add, values.Operand(s, 0), values.Operand(s, 1))
		x := address.Object().Var()
		return x == ir.NoVar || !address.IsInt() || p.Shared(x) || reserved(p)[x]
	}
	return !q.Op.Computes() && q.Op != ir.Nop && !q.Op.IsJump()
}

// reserved is the set of variables to which DEC gives bounds.
var reserved = Derive(func(p *Proc) map[ir.Var]bool {
	reserved := map[ir.Var]bool{}
	for s := range p.Quads {
		if q := &p.Quads[s]; q.Op == ir.Reserve {
			reserved[q.A.Var()] = true
		}
	}
	return reserved
})
