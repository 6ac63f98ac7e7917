package opt

import (
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/ir"
	"quad/ir/edit"
)

// replacing completes a rule that puts one statement in the stead of another, wherever the notation can spell it.
// A copy of a variable to itself stands for no statement at all.
func replacing(r rule.Rule, replacement func(rule.Context, ir.Stmt) (ir.Quad, bool)) *rule.Rule {
	r.Applies = func(c rule.Context, s ir.Stmt) bool {
		q, ok := replacement(c, s)
		return ok && c.Spells(q)
	}
	explain := r.Explain
	r.Explain = func(c rule.Context, s ir.Stmt) rule.Reason {
		why := explain(c, s)
		if why.Empty() || why.Near {
			return why
		}
		if q, ok := replacement(c, s); ok && !c.Spells(q) {
			why.Format += ", but this notation cannot write the result"
		}
		return why
	}
	r.Rewrite = func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			if q, _ := replacement(c, s); q == copyOf(q.Dst, ir.Name(q.Dst)) && !mayHoldUnconverted(c, q.Dst) {
				b.Delete(s)
			} else {
				b.Replace(s, q)
			}
		}
	}
	return &r
}

// mayHoldUnconverted reports whether x := x may change x: it has a type, and a pointer may have put anything in it.
func mayHoldUnconverted(c rule.Context, x ir.Var) bool {
	return c.Vars[x].Type == ir.RealType || c.Vars[x].Type == ir.IntType && c.SSA().InMemory(x)
}

func copyOf(dst ir.Var, from ir.Operand) ir.Quad { return ir.Quad{Op: ir.Copy, Dst: dst, A: from} }

func jumpTo(target ir.Stmt) ir.Quad { return ir.Quad{Op: ir.Goto, Target: target} }

// withOperand gives q with another operand in one slot.
func withOperand(q ir.Quad, slot int, o ir.Operand) ir.Quad {
	return q.MapOperands(func(at int, old ir.Operand) ir.Operand {
		if at == slot {
			return o
		}
		return old
	})
}

// producer gives the statement that computes what an operand of s reads, without converting it; or Nowhere.
func producer(c rule.Context, s ir.Stmt, slot int) ir.Stmt {
	def := c.SSA().Stmt(c.SSA().Use(s, slot))
	if def == ir.Nowhere || c.Quads[s].Operand(slot).Kind != ir.NameOperand {
		return ir.Nowhere
	}
	if q := &c.Quads[def]; !q.Op.Computes() || q.Derefs() || c.Values().Converts(def) {
		return ir.Nowhere
	}
	return def
}

// definition gives the producer of an operand of s, and reports whether s could read the producer's operands instead.
func definition(c rule.Context, s ir.Stmt, slot int) (def ir.Stmt, ok bool) {
	def = producer(c, s, slot)
	return def, def != ir.Nowhere && operandsHold(c, def, c.SSA().Before(s))
}

// sameValue reports whether an operand of one statement equals an operand of another that it dominates, or of itself.
func sameValue(c rule.Context, s ir.Stmt, slot int, other ir.Stmt, otherSlot int) bool {
	a, knownA := c.Classes().Operand(s, slot)
	b, knownB := c.Classes().Operand(other, otherSlot)
	return knownA && knownB && a == b
}

// operandsHold reports whether the variables that s reads have the same values at another point.
func operandsHold(c rule.Context, s ir.Stmt, at ssa.Point) bool {
	for _, v := range c.SSA().Uses(s) {
		if v != ssa.None && !c.SSA().Holds(v, at) {
			return false
		}
	}
	return true
}

// ordered reports whether neither operand of the comparison at s is ever NaN, so that "not less" is "at least".
func ordered(c rule.Context, s ir.Stmt) bool {
	neverNaN := func(slot int) bool {
		known := c.Values().Operand(s, slot)
		v, constant := known.Const()
		return known.IsInt() || constant && v.Finite()
	}
	return neverNaN(0) && neverNaN(1)
}

// spelledBranch gives the plainest form of a conditional jump that the notation has.
// Its operands are those of the statement test.
func spelledBranch(c rule.Context, q ir.Quad, test ir.Stmt) (ir.Quad, bool) {
	other := q
	other.Negated = !q.Negated
	switch {
	case q.Rel == ir.Nop:
		other.Rel, other.B = ir.Eq, ir.IntConst(0)
		if !q.Negated {
			other.Rel, other.Negated = ir.Ne, false
		}
	case q.Rel == ir.Eq || q.Rel == ir.Ne || ordered(c, test):
		if other.Rel = q.Rel.Inverted(); q.Negated {
			q, other = other, q
		}
	default:
		other = q
	}
	if c.Spells(q) {
		return q, true
	}
	return other, c.Spells(other)
}

// invertedBranch gives a jump to target that is taken exactly when the conditional jump s is not.
func invertedBranch(c rule.Context, s, target ir.Stmt) (ir.Quad, bool) {
	q := c.Quads[s]
	q.Negated, q.Target = !q.Negated, target
	return spelledBranch(c, q, s)
}

// assigning is copyOf for any operand: x := *p is a load.
func assigning(dst ir.Var, from ir.Operand) ir.Quad {
	if from.Kind == ir.DerefOperand {
		return ir.Quad{Op: ir.Load, Dst: dst, A: ir.Name(from.Var())}
	}
	return copyOf(dst, from)
}

// readers lists the statements that read what s assigns, once for each operand. It reports false
// if anything else may: a phi, a call, a pointer or the end.
func readers(c rule.Context, s ir.Stmt) ([]ir.Stmt, bool) {
	var statements []ir.Stmt
	for _, user := range c.SSA().Users(ssa.Def(s)) {
		if c.SSA().Stmt(user) == ir.Nowhere {
			return nil, false
		}
		statements = append(statements, c.SSA().Stmt(user))
	}
	return statements, true
}

// readOnce reports whether one operand is all that reads what s assigns.
func readOnce(c rule.Context, s ir.Stmt) bool {
	users := c.SSA().Users(ssa.Def(s))
	return len(users) == 1 && c.SSA().Stmt(users[0]) != ir.Nowhere
}

func deleteAll(_ rule.Context, sites []ir.Stmt, b *edit.Batch) {
	for _, s := range sites {
		b.Delete(s)
	}
}
