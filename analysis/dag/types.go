package dag

import "quad/ir"

// declaredType gives the type to which assigning x converts, if that can ever change a value.
func (g *Graph) declaredType(x ir.Var) ir.Type {
	t := g.declaration(x).Type
	if t == ir.RealType && g.proc.Numbers == ir.Reals || t == ir.IntType && g.proc.OnlyIntegers {
		return ir.Undeclared
	}
	return t
}

// conversion gives the type to which dst converts a value that is known to be of some type, if it may change it.
func conversion(is ir.Type, dst *variable) ir.Type {
	if is == dst.typ || is == ir.Real32Type && dst.typ == ir.RealType {
		return ir.Undeclared
	}
	return dst.typ
}

// heldType is what is known of the value that a variable comes with. A store does not convert.
func (g *Graph) heldType(v *variable) ir.Type {
	if g.inMemory(v.id) {
		return ir.Undeclared
	}
	return v.typ
}

func constantType(o ir.Operand) ir.Type {
	switch {
	case o.Kind != ir.ConstOperand:
		return ir.Undeclared
	case o.Value().IsReal32():
		return ir.Real32Type
	case o.Value().Kind == ir.RealKind:
		return ir.RealType
	}
	return ir.IntType
}

func (g *Graph) resultType(op ir.Op, a, b Kid) ir.Type {
	typeOf := func(k Kid) ir.Type {
		if k.Deref {
			return ir.Undeclared
		}
		return g.Nodes[k.Node].is
	}
	switch op {
	case ir.Load:
		return ir.Undeclared
	case ir.ToReal, ir.Sqrt:
		return ir.RealType
	case ir.Copy, ir.Neg, ir.Abs:
		return typeOf(a)
	case ir.Add, ir.Sub, ir.Mul, ir.Quo, ir.Div, ir.Mod, ir.Pow:
		if g.mayJoin(op, a, b) {
			return ir.Undeclared
		}
		return g.arithmeticType(typeOf(a), typeOf(b))
	}
	return ir.IntType
}

// mayJoin reports whether a op b is a + that may have a text.
func (g *Graph) mayJoin(op ir.Op, a, b Kid) bool {
	mayBeText := func(k Kid) bool { return k.Deref || g.Nodes[k.Node].is == ir.Undeclared }
	return op == ir.Add && g.proc.HoldsTexts && (mayBeText(a) || mayBeText(b))
}

func (g *Graph) arithmeticType(a, b ir.Type) ir.Type {
	switch {
	case g.proc.Numbers == ir.Reals: // whole numbers may overflow to infinity, or divide unevenly
		return ir.Undeclared
	case a.IsReal() || b.IsReal():
		return ir.RealType
	case a == b:
		return a
	}
	return ir.Undeclared
}
