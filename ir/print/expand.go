package print

import (
	"slices"

	"quad/internal/bit"
	"quad/ir"
)

// Past is the target of a jump to the statement after those that [Notation.Expand] gives.
const Past ir.Stmt = -2

// deepest bounds the search for statements that a notation has.
const deepest = 5

// Expand gives statements that the notation has and that together do what q does, or nil if it finds none.
// Their temporaries are the variables from first on.
func (n *Notation) Expand(q ir.Quad, names Names, first ir.Var) (quads []ir.Quad, temps []ir.Variable) {
	e := &expansion{Notation: n, Names: names, first: first}
	for depth := 1; depth <= deepest && quads == nil; depth++ {
		quads = e.expand(q, depth)
	}
	return quads, e.temps
}

// An expansion is the names of a procedure with the temporaries that the search has made so far.
type expansion struct {
	*Notation
	Names
	first ir.Var
	temps []ir.Variable
}

func (e *expansion) Variable(x ir.Var) ir.Variable {
	if x >= e.first {
		return e.temps[x-e.first]
	}
	return e.Names.Variable(x)
}

func (e *expansion) expand(q ir.Quad, depth int) []ir.Quad {
	if e.Allows(&q, e) {
		return []ir.Quad{q}
	}
	if depth == 0 {
		return nil
	}
	kept := len(e.temps)
	for _, step := range e.steps(q) {
		var all []ir.Quad
		for _, part := range step() {
			quads := e.expand(part, depth-1)
			all = append(all, quads...)
			if quads == nil {
				all = nil
				break
			}
		}
		if all != nil {
			return all
		}
		e.temps = e.temps[:kept]
	}
	return nil
}

// into gives a statement a new temporary for its result, and gives that as an operand too.
func (e *expansion) into(typeName string, q ir.Quad) (ir.Quad, ir.Operand) {
	q.Dst = e.first + ir.Var(len(e.temps))
	e.temps = append(e.temps, ir.Variable{Name: "t1", Traits: ir.Temp | ir.Assigned, OwnType: TypeNumber(typeName)})
	return q, ir.Name(q.Dst)
}

func (e *expansion) isInteger(o ir.Operand) bool {
	if o.Kind == ir.ConstOperand {
		return o.Value().Kind == ir.IntKind
	}
	v := e.Variable(o.Var())
	return e.integers || o.Kind == ir.NameOperand && (v.Type == ir.IntType || TypeName(v.OwnType) == "int")
}

// steps lists the ways to put a statement differently, the cheapest first. Each is right for every value.
func (e *expansion) steps(q ir.Quad) (steps []func() []ir.Quad) {
	instead := func(change func(q *ir.Quad)) {
		steps = append(steps, func() []ir.Quad {
			other := q
			change(&other)
			return []ir.Quad{other}
		})
	}
	after := func(typeName string, first ir.Quad, change func(q *ir.Quad, t ir.Operand)) {
		steps = append(steps, func() []ir.Quad {
			computed, t := e.into(typeName, first)
			other := q
			change(&other, t)
			return []ir.Quad{computed, other}
		})
	}
	zero, integers := ir.IntConst(0), q.List == nil && e.isInteger(q.A) && (q.B.Kind == ir.Absent || e.isInteger(q.B))
	isZero := func(q *ir.Quad, t ir.Operand) { q.Op, q.A, q.B = ir.Eq, t, zero }
	switch op := q.Op; {
	case op == ir.If && q.Rel != ir.Nop:
		instead(func(q *ir.Quad) { q.Rel, q.A, q.B = q.Rel.Mirrored(), q.B, q.A })
		if integers || q.Rel >= ir.Eq {
			instead(func(q *ir.Quad) { q.Rel, q.Negated = q.Rel.Inverted(), !q.Negated })
		}
		after("bool", ir.Quad{Op: q.Rel, A: q.A, B: q.B}, func(q *ir.Quad, t ir.Operand) { q.Rel, q.A, q.B = ir.Nop, t, ir.Operand{} })
	case op == ir.If && q.Negated:
		instead(func(q *ir.Quad) { q.Rel, q.B, q.Negated = ir.Eq, zero, false })
	case op == ir.If:
		instead(func(q *ir.Quad) { q.Rel, q.B = ir.Ne, zero })
	case op.IsComparison():
		instead(func(q *ir.Quad) { q.Op, q.A, q.B = op.Mirrored(), q.B, q.A })
		if integers || op == ir.Ne {
			after("bool", ir.Quad{Op: op.Inverted(), A: q.A, B: q.B}, isZero)
		}
	case op.Commutes() && (op != ir.Add || e.integers): // else + may join texts
		instead(func(q *ir.Quad) { q.A, q.B = q.B, q.A })
	case op == ir.Not:
		instead(func(q *ir.Quad) { isZero(q, q.A) })
	case op == ir.Neg && integers:
		instead(func(q *ir.Quad) { q.Op, q.A, q.B = ir.Sub, zero, q.A })
	case op == ir.Div && integers && e.Numbers != ir.Reals:
		instead(func(q *ir.Quad) { q.Op = ir.Quo })
	case (op == ir.Load || op == ir.Store) && q.B.Kind == ir.Absent:
		instead(func(q *ir.Quad) { q.B = zero })
	case op == ir.Load || op == ir.Store:
		base := TypeName(e.Variable(q.A.Mentions()).OwnType)
		after(base, ir.Quad{Op: ir.Add, A: q.A, B: q.B}, func(q *ir.Quad, t ir.Operand) { q.A, q.B = t, ir.Operand{} })
	case op == ir.Call && q.Dst == ir.NoVar && len(q.List.Args) == 0:
		instead(func(q *ir.Quad) { *q, _ = e.into("", *q) })
	case op == ir.Call && q.List.Stacked == 0 && len(q.List.Args) > 0:
		steps = append(steps, func() []ir.Quad { return Pushed(q) })
	}
	for slot := range q.Slots() {
		for _, typeName := range e.typesFor(&q, slot) {
			first := ir.Quad{Op: ir.Copy, A: q.Operand(slot)}
			if first.A.Kind == ir.DerefOperand {
				first = ir.Quad{Op: ir.Load, A: ir.Name(first.A.Var())}
			}
			after(typeName, first, func(q *ir.Quad, t ir.Operand) {
				*q = q.MapOperands(func(i int, o ir.Operand) ir.Operand { return []ir.Operand{o, t}[bit.Of(i == slot)] })
			})
		}
	}
	if q.Op == ir.If && q.Target != Past {
		around := q
		around.Negated, around.Target = !q.Negated, Past
		steps = append(steps, func() []ir.Quad { return []ir.Quad{around, {Op: ir.Goto, Target: q.Target}} })
	}
	return steps
}

// typesFor lists the types that a temporary may have which holds an operand, and none if it should not move to one.
func (e *expansion) typesFor(q *ir.Quad, slot int) []string {
	switch o := q.Operand(slot); {
	case o.Kind == ir.Absent || o.Kind == ir.NameOperand || q.Op == ir.Copy || q.Op == ir.Reserve || q.ByRef:
		return nil
	case o.Kind != ir.ConstOperand:
		return []string{""}
	case q.Op == ir.Write && q.List.Format != "" && e.Dialect.Types["bool"].Boolean:
		return []string{"bool", constantType(o.Value(), "")}
	}
	return slices.Compact([]string{constantType(q.Operand(slot).Value(), ""), constantType(q.Operand(slot).Value(), "bool")})
}

// Pushed gives a call that lists its arguments as one that has a param for each.
func Pushed(call ir.Quad) (quads []ir.Quad) {
	for _, arg := range call.List.Args {
		quads = append(quads, ir.Quad{Op: ir.Arg, A: arg})
	}
	call.List = &ir.List{Callee: call.List.Callee, Defined: call.List.Defined, Stacked: len(call.List.Args)}
	return append(quads, call)
}
