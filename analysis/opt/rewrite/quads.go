package rewrite

import (
	"cmp"
	"slices"

	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

var (
	rewriteUnspelled  = message.New("rewrite.unspelled", "{reason}, but this notation cannot write the result")
	rewriteUndeclared = message.New("rewrite.undeclared", "{reason}, but a name would then stand above its DEC")
)

// Replacing completes a rule that puts one statement in place of another, wherever the notation can spell it.
// A copy of a variable to itself stands for no statement at all.
func Replacing(r rule.Rule, replacement func(rule.Context, ir.Stmt) (ir.Quad, bool)) *rule.Rule {
	r.Applies = func(c rule.Context, s ir.Stmt) bool {
		q, ok := replacement(c, s)
		return ok && c.CanPut(q, s)
	}
	explain := r.Explain
	r.Explain = func(c rule.Context, s ir.Stmt) rule.Reason {
		why := explain(c, s)
		if why.Empty() || why.Near {
			return why
		}
		switch q, ok := replacement(c, s); {
		case ok && !c.Spells(q):
			why.Text = rewriteUnspelled.With(why.Text)
		case ok && !c.MayStand(&q, s):
			why.Text = rewriteUndeclared.With(why.Text)
		}
		return why
	}
	r.Rewrite = func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			if q, _ := replacement(c, s); q == Copy(q.Dst, ir.Name(q.Dst)) && !mayHoldUnconverted(c, q.Dst) {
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
	return c.Vars[x].Type.IsReal() || c.Vars[x].Type == ir.IntType && c.SSA().InMemory(x)
}

// Copy makes dst := from.
func Copy(dst ir.Var, from ir.Operand) ir.Quad { return ir.Quad{Op: ir.Copy, Dst: dst, A: from} }

// Goto makes a jump.
func Goto(target ir.Stmt) ir.Quad { return ir.Quad{Op: ir.Goto, Target: target} }

// WithOperand gives q with another operand in one slot.
func WithOperand(q ir.Quad, slot int, o ir.Operand) ir.Quad {
	return q.MapOperands(func(at int, old ir.Operand) ir.Operand {
		if at == slot {
			return o
		}
		return old
	})
}

// Assign is Copy for any operand: x := *p is a load.
func Assign(dst ir.Var, from ir.Operand) ir.Quad {
	if from.Kind == ir.DerefOperand {
		return ir.Quad{Op: ir.Load, Dst: dst, A: ir.Name(from.Var())}
	}
	return Copy(dst, from)
}

// DeleteAll is the Rewrite of a rule that only removes statements.
func DeleteAll(_ rule.Context, sites []ir.Stmt, b *edit.Batch) {
	for _, s := range sites {
		b.Delete(s)
	}
}

// Reading gives the operand x or *x as one that reads another variable.
func Reading(o ir.Operand, x ir.Var) ir.Operand {
	if o.Kind == ir.DerefOperand {
		return ir.Deref(x)
	}
	return ir.Name(x)
}

// Renamed gives q reading the variable to wherever it read from.
func Renamed(q ir.Quad, from, to ir.Var) ir.Quad {
	renamed := WithNames(q, map[ir.Var]ir.Var{from: to})
	renamed.Dst = q.Dst
	return renamed
}

// WithNames gives q reading and assigning other variables in place of some, all at once.
func WithNames(q ir.Quad, names map[ir.Var]ir.Var) ir.Quad {
	q.Dst = cmp.Or(names[q.Dst], q.Dst)
	for slot := range q.Slots() {
		if o := q.Operand(slot); names[o.Reads()] != ir.NoVar {
			q = WithOperand(q, slot, Reading(o, names[o.Reads()]))
		}
	}
	return q
}

// Variables lists the variables that q reads or assigns.
func Variables(q *ir.Quad) []ir.Var {
	all := []ir.Var{q.Dst}
	for slot := range q.Slots() {
		all = append(all, q.Operand(slot).Reads())
	}
	return slices.DeleteFunc(all, func(x ir.Var) bool { return x == ir.NoVar })
}

// Movable is the operations that do nothing but assign a value, and perhaps fault.
const Movable = rule.Computing | 1<<ir.Copy | 1<<ir.Load

// Copiable reports whether q means the same in another place of its procedure, and may stand there twice.
func Copiable(c rule.Context, q *ir.Quad) bool {
	return q.Op != ir.Reserve && q.Op != ir.Catch && (q.Op != ir.Call && q.Op != ir.Throw || !c.HasHandlers())
}

// CanCopy reports whether the statements from first up to end may also stand in front of the statement at.
func CanCopy(c rule.Context, first, end, at ir.Stmt) bool {
	return !slices.ContainsFunc(c.Quads[first:end], func(q ir.Quad) bool { return !Copiable(c, &q) || !c.MayStand(&q, at) })
}

// DeepestFirst puts the sites in inner loops first. They run most, so they should get the room.
func DeepestFirst(c rule.Context, sites []ir.Stmt) []ir.Stmt {
	depth := func(s ir.Stmt) int { return int(c.Loop(c.LoopOf(s)).Depth) }
	return slices.SortedStableFunc(slices.Values(sites), func(a, b ir.Stmt) int { return depth(b) - depth(a) })
}
