package syntax

import "quad/ir"

// notation is the [ir.Notation] of a procedure that was read from text.
type notation struct {
	table    *rowTable
	family   Family
	nju      bool
	compares bool // a comparison in a row is a jump
}

// Spells reports whether [Pen.Body] writes q as one statement that reads back as q, and that the notation allows.
func (n notation) Spells(p *ir.Procedure, q *ir.Quad) bool {
	if q.Op == ir.Invalid || q.Op == ir.Catch || isArray(p, q.Dst) || !keepsItsBase(p, q) {
		return false
	}
	for slot := range q.Slots() {
		if !n.spellsOperand(p, q.Operand(slot)) {
			return false
		}
	}
	switch {
	case n.nju:
		return withinNJU(q)
	case n.family == Statements:
		return true
	case q.Op == ir.Call && len(q.List.Args) > 0:
		return false
	case q.Op == ir.If && q.Negated && q.Rel != ir.Nop, q.Op == ir.Call && q.List.LastFirst:
		return n.table.rows[0].Taught && len(n.table.rowsFor(phraseKeyOf(q, true))) > 0
	}
	return !n.compares || !q.Op.IsComparison()
}

func isArray(p *ir.Procedure, x ir.Var) bool { return int(x) < len(p.Vars) && p.Vars[x].Is(ir.Array) }

// keepsItsBase reports whether the base of an access stays what it is: to index a name that nothing assigns makes an array of it.
func keepsItsBase(p *ir.Procedure, q *ir.Quad) bool {
	if q.Op != ir.Load && q.Op != ir.Store || q.B.Kind == ir.Absent || q.A.Kind != ir.NameOperand {
		return true
	}
	x := q.A.Var()
	return int(x) >= len(p.Vars) || p.Vars[x].Is(ir.Assigned|ir.Param) || p.Shared(x)
}

func (n notation) spellsOperand(p *ir.Procedure, o ir.Operand) bool {
	switch o.Kind {
	case ir.ConstOperand:
		v := o.Value()
		return v.Finite() && p.Numbers.Fit(v) == v && (v.Kind == ir.IntKind || !n.nju)
	case ir.DerefOperand:
		return n.nju && !isArray(p, o.Var())
	case ir.TextOperand:
		return !n.nju
	}
	return !isArray(p, o.Reads())
}

// withinNJU reports whether the course's simulator accepts the statement.
func withinNJU(q *ir.Quad) bool {
	switch q.Op {
	case ir.Copy:
		return q.A.Kind != ir.DerefOperand // that is a Load
	case ir.Add, ir.Sub, ir.Mul, ir.Quo, ir.Goto, ir.Read:
		return true
	case ir.Load, ir.Store:
		return q.A.Kind == ir.NameOperand && q.B.Kind == ir.Absent
	case ir.Reserve:
		return q.B.Kind == ir.ConstOperand && q.B.Value().N >= 0
	case ir.If:
		return q.Rel != ir.Nop && !q.Negated
	case ir.Arg:
		return !q.ByRef
	case ir.Return:
		return q.A.Kind != ir.Absent
	case ir.Call:
		return q.Dst != ir.NoVar && len(q.List.Args) == 0 && q.List.Stacked == ir.Uncounted
	case ir.Write:
		return len(q.List.Args) == 1 && q.List.Stacked == 0 && !q.List.SameLine
	}
	return false
}
