package values

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Constants puts a constant for a variable that always has that value.
//
//	n := 4             n := 4
//	x := a * n    →    x := a * 4
var Constants = propagating(rule.Rule{
	Name:   "constants",
	Doc:    message.New("constants.doc", "A variable always has the same value where it is read."),
	Title:  message.New("constants.title", "Propagate constant"),
	Passes: []string{"constants"},
}, propagateConstant, func(c rule.Context, s ir.Stmt, slot int) (ir.Operand, bool) {
	v, ok := c.Values().Operand(s, slot).Const()
	return ir.Const(v), ok && v.Finite()
})

// Copies reads the source of a copy in place of its destination.
//
//	T4 := T1             T4 := T1
//	T6 := B[T4]    →     T6 := B[T1]
var Copies = propagating(rule.Rule{
	Name:   "copies",
	Doc:    message.New("copies.doc", "A variable is a copy of another that has not changed since."),
	Title:  message.New("copies.title", "Propagate copy"),
	Passes: []string{"copies"},
}, propagateCopy, func(c rule.Context, s ir.Stmt, slot int) (ir.Operand, bool) {
	chains := c.SSA()
	nearest := chains.Stmt(chains.Use(s, slot))
	if nearest == ir.Nowhere || firstCopy(c.Proc)[nearest] == ir.Nowhere {
		return ir.Operand{}, false
	}
	for _, def := range [...]ir.Stmt{firstCopy(c.Proc)[nearest], nearest} {
		if from := c.Quads[def].A; from.Kind != ir.ConstOperand && c.OperandsHold(def, chains.Before(s)) {
			return from, true
		}
	}
	return ir.Operand{}, false
})

var (
	propagateReader   = message.New("propagate.reader", "{place} can read {source} in place of {x}")
	propagateConstant = message.New("propagate.constant", "{x} is always {value} here")
	propagateCopy     = message.New("propagate.copy", "{x} is a copy of {source} here")
)

// firstCopy gives for each plain copy the first of the chain of copies that it ends, and Nowhere for all else.
var firstCopy = facts.Derive(func(p *facts.Proc) []ir.Stmt {
	first := slices.Repeat([]ir.Stmt{ir.Nowhere}, len(p.Quads))
	for s, q := range p.SSA().Statements() {
		if q.Op == ir.Copy && !q.Derefs() && !p.Values().Converts(s) {
			first[s] = s
			if def := p.SSA().Stmt(p.SSA().Use(s, 0)); def != ir.Nowhere && first[def] != ir.Nowhere {
				first[s] = first[def]
			}
		}
	}
	return first
})

// substitute gives what an operand that reads a variable may read instead.
type substitute func(c rule.Context, s ir.Stmt, slot int) (ir.Operand, bool)

// propagating makes a rule that changes operands. Its action is also offered on the assignment, for all its readers.
func propagating(r rule.Rule, why *message.Message, sub substitute) *rule.Rule {
	applies := func(c rule.Context, s ir.Stmt) bool {
		_, slot := sub.apply(c, s, ssa.None)
		return slot >= 0
	}
	r.Applies = applies
	r.Offers = func(c rule.Context, s ir.Stmt) bool { return applies(c, s) || len(sub.readers(c, s)) > 0 }
	r.Explain = func(c rule.Context, s ir.Stmt) rule.Reason {
		if q, slot := sub.apply(c, s, ssa.None); slot >= 0 {
			return rule.Because(why, c.Quads[s].Operand(slot).Reads(), plain(q.Operand(slot)))
		}
		if readers := sub.readers(c, s); len(readers) > 0 {
			return rule.Because(propagateReader, readers[0], c.Quads[s].A, c.Quads[s].Dst)
		}
		return rule.Reason{}
	}
	r.Rewrite = func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			if q, slot := sub.apply(c, s, ssa.None); slot >= 0 {
				b.Replace(s, q)
				continue
			}
			for _, reader := range sub.readers(c, s) {
				q, _ := sub.apply(c, reader, ssa.Def(s))
				b.Replace(reader, q)
			}
		}
	}
	return &r
}

// apply substitutes in s wherever the result can be spelled, for one value or for None, meaning any.
// It also gives the first slot that changed, or -1.
func (sub substitute) apply(c rule.Context, s ir.Stmt, only ssa.Value) (q ir.Quad, first int) {
	q, first = c.Quads[s], -1
	for slot, v := range c.SSA().Uses(s) {
		if v == ssa.None || only != ssa.None && v != only {
			continue
		}
		o, ok := sub(c, s, slot)
		if old := q.Operand(slot); ok && old.Kind == ir.DerefOperand {
			o, ok = ir.Deref(o.Var()), o.Kind == ir.NameOperand
		}
		if !ok || o == q.Operand(slot) {
			continue
		}
		if changed := rewrite.WithOperand(q, slot, o); c.CanPut(changed, s) {
			q = changed
			if first < 0 {
				first = slot
			}
		}
	}
	return q, first
}

// readers lists the statements that could read the source of the copy s directly.
func (sub substitute) readers(c rule.Context, s ir.Stmt) []ir.Stmt {
	if c.Quads[s].Op != ir.Copy {
		return nil
	}
	var readers []ir.Stmt
	for _, user := range c.SSA().Users(ssa.Def(s)) {
		if reader := c.SSA().Stmt(user); reader != ir.Nowhere {
			if _, slot := sub.apply(c, reader, ssa.Def(s)); slot >= 0 {
				readers = append(readers, reader)
			}
		}
	}
	return readers
}

// plain gives x for *x.
func plain(o ir.Operand) ir.Operand {
	if o.Kind == ir.DerefOperand {
		return ir.Name(o.Var())
	}
	return o
}
