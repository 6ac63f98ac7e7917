package build

import (
	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/scan"
)

// A triple is a row of the table of indirect triples.
type triple struct {
	form *parse.Form
	refs []scan.Ref
}

var (
	noTriple  = message.New("undefined.triple", "there is no triple {number}")
	noValueOf = message.New("undefined.triple-value", "no triple with the number {number} gives a value")
	copyOrder = message.New("ambiguous.triple-copy", "the first field is nothing to assign to, so this file's copies may name their result last")
)

// TripleName is the name of the temporary that holds the value of a triple.
func TripleName(number string) string { return "(" + number + ")" }

// bindTriples binds each triple where it stands or, if there is a list of statements, where that names it.
func (b *Binder) bindTriples() {
	var table map[*slot]triple
	b.valued = map[*slot]bool{}
	isRow := func() bool {
		return b.form.Number.Kind != ast.Absent && len(b.form.Stmts) > 0 && b.form.Stmts[0].Kind == ast.Quad
	}
	b.walk(func() {
		if table == nil && b.performs() {
			table = map[*slot]triple{}
		}
		for i := range b.form.Stmts {
			b.form.Stmts[i].Parts(func(p *ast.Part) {
				if p.Names() {
					b.valued[b.slot(p)] = true
				}
			})
		}
	})
	b.walk(func() {
		if table == nil || !isRow() {
			return
		}
		number := b.slot(&b.form.Number)
		if name := b.text(&b.form.Number); table[number].form != nil {
			b.fail(CodeDuplicateLabel, name, numberTwice.With(name))
		}
		table[number] = triple{b.form, b.refs}
	})
	b.walk(func() {
		switch {
		case b.performs():
			b.perform(table)
		case table == nil || !isRow():
			first := b.end()
			b.line()
			b.nameResult(first)
		}
	})
	b.checkTriples()
}

func (b *Binder) performs() bool {
	return len(b.form.Stmts) > 0 && b.form.Stmts[0].Kind == ast.Perform
}

func (b *Binder) perform(table map[*slot]triple) {
	b.line()
	number, first := &b.form.Stmts[0].Name, b.end()
	row, known := table[b.slot(number)]
	if !known {
		b.fail(CodeUndefinedLabel, b.text(number), noTriple.With(b.text(number)))
		return
	}
	b.form, b.refs, b.hidden = row.form, row.refs, b.hidden[:0]
	for i := range row.form.Stmts {
		b.statement(&row.form.Stmts[i])
	}
	b.nameResult(first)
}

// isIdle reports whether the result of a call is the value of a triple, and no other triple names that.
func (b *Binder) isIdle(result *ast.Part) bool {
	return b.valued != nil && result.Kind == ast.Hidden && b.form.Number.Kind != ast.Absent && !b.valued[b.slot(&b.form.Number)] && len(b.form.Stmts) == 1
}

// nameResult finishes the triple that was just bound. One that assigns to another's value stores at that address.
func (b *Binder) nameResult(first ir.Stmt) {
	if b.end() == first {
		return
	}
	last := b.end() - 1
	switch q := &b.quads[last]; {
	case len(b.hidden) > 0 && q.Dst == b.hidden[len(b.hidden)-1] && b.form.Number.Kind != ast.Absent:
		number := b.slot(&b.form.Number)
		if number.v == ir.NoVar {
			number.v, b.vars[q.Dst].Name = q.Dst, TripleName(b.text(&b.form.Number))
		}
		q.Dst = number.v
		b.vars[q.Dst].Traits |= ir.Assigned
		b.vars[q.Dst].pointer = b.form.Stmts[len(b.form.Stmts)-1].Indexed && q.Op == ir.Add
	case q.Op != ir.Copy:
	case b.hasResultLast(q):
		b.fail(CodeAmbiguous, "", copyOrder.With()).Answers = []string{".op {=|:=|assign} a x means x := a"}
	case b.vars[q.Dst].Name[0] != '(':
	case last > 0 && b.quads[last-1].Dst == q.Dst && b.quads[last-1].Op == ir.Add: // []= and = are one store
		cell := &b.quads[last-1]
		*cell = ir.Quad{Op: ir.Store, A: cell.A, B: cell.B, C: q.A}
		*q = ir.Quad{} // emit takes the room past the end for empty
		b.origins[last-1], b.quads, b.origins = b.origins[last], b.quads[:last], b.origins[:last]
		for i := len(b.places) - 1; i >= 0 && b.places[i].at == last; i-- {
			b.places[i].at--
		}
	default:
		*q = ir.Quad{Op: ir.Store, A: ir.Name(q.Dst), C: q.A}
	}
}

// hasResultLast reports whether a row's copy starts with a constant, or with the value of a triple that is no cell.
// The books differ in this, and (:=, a, b) does not show it.
func (b *Binder) hasResultLast(q *ir.Quad) bool {
	if b.form.Row == nil || b.form.Rule == nil || b.form.Rule.Origin.Source != dialect.BuiltIn {
		return false
	}
	first := &b.vars[q.Dst]
	return first.Name[0] == '(' && !first.pointer || b.form.Rule.Textbook() && len(b.form.Row.Cells) == 3
}

// checkTriples reports each use of a value that no triple gives.
func (b *Binder) checkTriples() {
	given, used := make([]bool, len(b.vars)), make([]bool, len(b.vars))
	for _, q := range b.quads {
		given[q.Dst] = true
	}
	for s, q := range b.quads {
		for slot := range q.Slots() {
			x := q.Operand(slot).Mentions()
			if name := b.vars[x].Name; !given[x] && !used[x] && x != ir.NoVar && name[0] == '(' && !b.sawInvalid {
				b.failAt(b.origins[s].Line, CodeUndefinedLabel, name[1:len(name)-1], noValueOf.With(name))
			}
			used[x] = true
		}
	}
}
