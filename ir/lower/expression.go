package lower

import (
	"slices"

	"quad/ir"
	"quad/ir/lower/tree"
)

// value computes an expression and gives the operand that holds it.
func (b *builder) value(e *tree.Expr) ir.Operand { return b.into(ir.NoVar, e) }

// into is value, with the result in dst if there is one. Only the last step assigns dst, so e may read it.
func (b *builder) into(dst ir.Var, e *tree.Expr) ir.Operand {
	switch e.Kind {
	case tree.Const:
		return b.deliver(dst, ir.Const(e.Value))
	case tree.String:
		b.proc.Texts = append(b.proc.Texts, e.Text)
		return ir.Text(len(b.proc.Texts) - 1)
	case tree.Name:
		return b.deliver(dst, ir.Name(b.variable(e.Var)))
	case tree.Unary:
		if e.Op == ir.Copy {
			return b.into(dst, e.Args[0])
		}
		return b.compute(dst, e.Op, b.value(e.Args[0]), ir.Operand{})
	case tree.Binary:
		x, y := b.pair(e)
		return b.compute(dst, e.Op, x, y)
	case tree.AndThen, tree.OrElse:
		b.either(e, func(side int) { dst = b.copy(dst, ir.IntConst(int64(1-side))).Var() })
		return ir.Name(dst)
	case tree.Choice:
		b.either(e.Args[0], func(side int) { dst = b.into(b.orTemp(dst), e.Args[1+side]).Var() })
		return ir.Name(dst)
	case tree.Comma:
		b.effects(e.Args[0])
		return b.into(dst, e.Args[1])
	case tree.Assign:
		return b.assignedValue(dst, e)
	case tree.Target:
		return b.deliver(dst, b.old(b.target, e.Type))
	case tree.Index, tree.Deref:
		return b.load(dst, b.cell(e, false), e.Type)
	case tree.Address, tree.Move:
		return b.pointer(dst, e)
	}
	return ir.Name(b.call(e, func() ir.Var { return b.orTemp(dst) }))
}

// effects computes an expression whose value is not needed.
func (b *builder) effects(e *tree.Expr) {
	switch e.Kind {
	case tree.String:
	case tree.Assign:
		b.assign(e)
	case tree.Comma, tree.Halt:
		for _, arg := range e.Args {
			b.effects(arg)
		}
		if e.Kind == tree.Halt {
			b.emit(ir.Quad{Op: ir.Halt})
		}
	case tree.AndThen, tree.OrElse:
		end := b.newLabel()
		b.branch(e.Args[0], e.Kind == tree.OrElse, end)
		b.effects(e.Args[1])
		b.place(end)
	case tree.Choice:
		b.either(e.Args[0], func(side int) { b.effects(e.Args[1+side]) })
	case tree.Call:
		b.call(e, func() ir.Var { return ir.NoVar })
	case tree.Read:
		b.read(e.Args)
	case tree.Write:
		b.write(e.Args)
	default:
		b.value(e)
	}
}

// pair computes the operands of a binary operation.
func (b *builder) pair(e *tree.Expr) (x, y ir.Operand) {
	if e.RightFirst {
		y = b.value(e.Args[1])
		return b.value(e.Args[0]), y
	}
	x = b.held(e.Args[0], e.Args[1].Calls)
	return x, b.value(e.Args[1])
}

// held is value, for an operand that may have to wait for a call. A plain variable is read after that call,
// which C allows. But the value of (g = 1) is 1, whatever the call then does to g.
func (b *builder) held(e *tree.Expr, callFollows bool) ir.Operand {
	x := b.value(e)
	if callFollows && e.Effects && x.Kind == ir.NameOperand && b.exposed[x.Var()] {
		return b.copy(ir.NoVar, x)
	}
	return x
}

// lastCall gives the index of the last expression that holds a call, or -1.
func lastCall(list []*tree.Expr) int {
	for i, e := range slices.Backward(list) {
		if e.Calls {
			return i
		}
	}
	return -1
}

// values computes a list from left to right. A line end gives an absent operand.
func (b *builder) values(list []*tree.Expr) []ir.Operand {
	operands, last := make([]ir.Operand, len(list)), lastCall(list)
	for i, e := range list {
		if e.Kind != tree.LineEnd {
			operands[i] = b.held(e, i < last)
		}
	}
	return operands
}

// call asks for its destination after the arguments, so that temporaries are numbered in order.
func (b *builder) call(e *tree.Expr, destination func() ir.Var) ir.Var {
	list := &ir.List{Callee: e.Func.Name, Defined: e.Func.Body != nil, Args: b.values(e.Args)}
	dst := destination()
	b.emit(ir.Quad{Op: ir.Call, Dst: dst, List: list, Target: b.handler})
	return dst
}

func (b *builder) write(items []*tree.Expr) {
	for rest := b.values(items); len(rest) > 0; {
		n := slices.Index(rest, ir.Operand{})
		if n < 0 {
			n = len(rest)
		}
		b.emit(ir.Quad{Op: ir.Write, List: &ir.List{Args: rest[:n]}})
		rest = rest[min(n+1, len(rest)):]
	}
}

// read finds all its targets first, as scanf is given their addresses.
func (b *builder) read(targets []*tree.Expr) {
	cells, last := make([]cell, len(targets)), lastCall(targets)
	for i, e := range targets {
		if e.Kind != tree.Name {
			cells[i] = b.cell(e, i < last)
		}
	}
	for i, e := range targets {
		if e.Kind == tree.Name {
			b.emit(ir.Quad{Op: ir.Read, Dst: b.variable(e.Var)})
		} else {
			b.store(cells[i], b.receive(ir.NoVar, e.Type, ir.Quad{Op: ir.Read}))
		}
	}
}

// assignedValue lowers an assignment whose value is needed. That of x++ must be saved first.
func (b *builder) assignedValue(dst ir.Var, e *tree.Expr) ir.Operand {
	if place := e.Args[0]; e.Post && place.Kind == tree.Name {
		old := b.copy(dst, b.value(place))
		b.assign(e)
		return old
	}
	return b.deliver(dst, b.assign(e))
}

// assign lowers an assignment, and gives the new value or, for ++ and -- after a cell, the old one.
func (b *builder) assign(e *tree.Expr) ir.Operand {
	place, value := e.Args[0], e.Args[1]
	if place.Kind == tree.Name {
		return b.into(b.variable(place.Var), value)
	}
	outer, t := b.target, &target{cell: b.cell(place, value.Calls)}
	b.target = t
	x := b.value(value)
	b.target = outer
	b.store(t.cell, x)
	if e.Post {
		return t.old
	}
	return x
}
