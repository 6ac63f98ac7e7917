package induction

import (
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Regroup brings together the two operands of a sum or product that a loop does not change, and computes them in front of it.
//
//	                             p := a + row
//	L: t := row + j         →    L: x := p[j]
//	   x := a[t]
var Regroup = &rule.Rule{
	Name:    "regroup",
	Doc:     message.New("regroup.doc", "Grouped otherwise, a part of a sum or product is the same on every round."),
	Title:   message.New("regroup.title", "Regroup to hoist an invariant part"),
	Passes:  []string{"regroup"},
	On:      rule.Ops(ir.Add, ir.Sub, ir.Mul),
	Applies: func(c rule.Context, s ir.Stmt) bool { return len(planRegrouping(c, s).readers) > 0 },
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		r := planRegrouping(c, s)
		if len(r.readers) == 0 {
			return rule.Reason{}
		}
		return rule.Because(regroupFixed, r.fixed, r.readers[0].fixed, r.readers[0].at)
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		u := newPreheaders(c, b)
		for _, s := range sites {
			if !b.Touched(s) {
				u.regroup(s)
			}
		}
		u.finish()
	},
}

var regroupFixed = message.New("regroup.fixed", "the loop changes neither {x} nor {other} at {place}, so they can be joined in front of it")

// half is a statement of which one operand varies in its loop and the other does not.
type half struct {
	at    ir.Stmt
	slot  int // of the operand that varies
	fixed ir.Operand
}

// regrouping is a statement whose work all its readers can take over.
type regrouping struct {
	half
	readers []half
}

// halfFixed reads s as an operation on integers with a fixed operand, which a difference must have last.
func halfFixed(c rule.Context, l loop.ID, s ir.Stmt) (h half, ok bool) {
	first, firstFixed := c.Invariant(l, s, 0)
	second, secondFixed := c.Invariant(l, s, 1)
	h = half{s, 0, second}
	if firstFixed {
		h = half{s, 1, first}
	}
	return h, firstFixed != secondFixed && c.Quads[s].B.Kind != ir.Absent && c.Wraps(s) && (h.slot == 0 || c.Quads[s].Op != ir.Sub)
}

func planRegrouping(c rule.Context, s ir.Stmt) (r regrouping) {
	l, op, chains := c.LoopOf(s), c.Quads[s].Op, c.SSA()
	if l == loop.None || c.Values().Converts(s) || !c.EveryRound(l, s) || !rewrite.HasRoomForPreheader(c, l) {
		return r
	}
	var ok bool
	readers, direct := c.Readers(s)
	if r.half, ok = halfFixed(c, l, s); !ok || !direct || !c.MayStand(&c.Quads[s], c.Top(l)) || !pays(c, l, 1, len(readers)) {
		return r
	}
	for _, at := range readers {
		q := &c.Quads[at]
		joins := op == q.Op || op != ir.Mul && rule.Ops(ir.Add, ir.Sub, ir.Load, ir.Store).Has(q.Op)
		if !joins || c.LoopOf(at) != l || q.C == ir.Name(c.Quads[s].Dst) || !c.MayStand(q, c.Top(l)) {
			return regrouping{}
		}
		reader, ok := halfFixed(c, l, at)
		// A load or store keeps its address first, and its index second.
		if !ok || !chains.Holds(chains.Use(s, r.slot), chains.Before(at)) || !q.Op.Computes() && reader.slot == 0 ||
			!c.Spells(regrouped(*q, ir.Name(c.AnyTemp()), c.Quads[s].Operand(r.slot))) {
			return regrouping{}
		}
		if !r.keepsAddresses(c, reader) {
			return regrouping{}
		}
		r.readers = append(r.readers, reader)
	}
	return r
}

// keepsAddresses reports whether joining the fixed operands takes no address from a number, or from an address in
// another object. It would in b[p - a], where p and a point into one array and b is another.
func (r regrouping) keepsAddresses(c rule.Context, reader half) bool {
	taken := r.half
	if c.Quads[reader.at].Op == ir.Sub {
		taken = reader
	}
	isNumber := func(s ir.Stmt, slot int) bool { return c.Values().Operand(s, slot).IsNumber() }
	return (c.Quads[r.at].Op == ir.Sub) == (c.Quads[reader.at].Op == ir.Sub) || isNumber(taken.at, 1) || isNumber(r.at, r.slot)
}

// regrouped gives a reader with its new operands.
func regrouped(q ir.Quad, fixed, varying ir.Operand) ir.Quad {
	q.A, q.B = varying, fixed
	if !q.Op.Computes() {
		q.A, q.B = fixed, varying
	}
	return q
}

func (u *preheaders) regroup(s ir.Stmt) {
	r := planRegrouping(u.Context, s)
	for _, reader := range r.readers {
		q, op, a, b := u.Quad(reader.at), u.Quads[s].Op, reader.fixed, r.fixed
		switch {
		case q.Op == ir.Sub && op == ir.Sub: // (v - b) - a is v - (a + b)
			op = ir.Add
		case q.Op == ir.Sub: // (v + b) - a is v + (b - a)
			q.Op, op, a, b = ir.Add, ir.Sub, b, a
		}
		u.Replace(reader.at, regrouped(q, u.compute(u.LoopOf(s), op, a, b), u.Quads[s].Operand(r.slot)))
	}
	u.Delete(s)
}
