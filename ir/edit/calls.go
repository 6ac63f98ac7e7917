package edit

import (
	"strconv"

	"quad/ir"
	"quad/ir/syntax"
)

// In some notations a call has lines that go with it: "par T RET" above, or "PopParams 4" below.

// receiverOf gives the row that names the result of the call s, or nil.
func (p *plan) receiverOf(s ir.Stmt) *row {
	if q := &p.proc.Quads[s]; q.Op != ir.Call || q.Dst == ir.NoVar || !p.pen.Receives() {
		return nil
	}
	first := p.first
	for before := s - 1; before >= 0; before-- {
		if p.proc.Quads[before].Op == ir.Call {
			first = p.file.LineOf(p.index, before)
			break
		}
	}
	for line := p.file.LineOf(p.index, s) - 1; line >= first; line-- {
		if p.row(line).kind == syntax.Receiver {
			return p.row(line)
		}
	}
	return nil
}

// popAfter gives the row that pops the arguments of s, or nil.
func (p *plan) popAfter(s ir.Stmt) *row {
	if q := &p.proc.Quads[s]; q.List != nil {
		if line := p.file.LineOf(p.index, s) + 1; line < len(p.rows) && p.row(line).kind == syntax.Ignored {
			return p.row(line)
		}
	}
	return nil
}

func (p *plan) companions(s ir.Stmt) []*row {
	var rows []*row
	for _, r := range [...]*row{p.receiverOf(s), p.popAfter(s)} {
		if r != nil {
			rows = append(rows, r)
		}
	}
	return rows
}

// updateCompanions makes the lines that go with s fit what its row now says.
func (p *plan) updateCompanions(s ir.Stmt, r *row, w *window) {
	if pop := p.popAfter(s); pop != nil && (r.quad.List == nil || r.quad.List.Stacked == 0) {
		pop.gone = true
	}
	old := p.receiverOf(s)
	if old == nil && p.proc.Quads[s].Op == ir.Call && p.proc.Quads[s].Dst != ir.NoVar {
		return // this call names its result itself
	}
	switch receiver := p.takeResult(r); {
	case receiver == nil && old != nil:
		old.gone = true
	case receiver != nil && old != nil:
		p.word(old, *receiver.quad, ir.Nowhere)
	case receiver != nil:
		r.above, w.receiver = append(r.above, receiver), receiver
	}
}

// takeResult moves the result of a call to a new row, where the file names results that way.
func (p *plan) takeResult(r *row) *row {
	if r.quad == nil || r.quad.Op != ir.Call || r.quad.Dst == ir.NoVar || !p.pen.Receives() {
		return nil
	}
	receiver := p.newRow(row{source: r.source, kind: syntax.Receiver, fresh: true, indent: r.indent})
	p.word(receiver, *r.quad, ir.Nowhere)
	r.quad.Dst = ir.NoVar
	return receiver
}

// addStatement adds a new or a moved statement to the sequence, with the lines that go with it.
func (p *plan) addStatement(r *row, model ir.Stmt) {
	if r.moved && r.quad == nil && p.receiverOf(model) != nil {
		p.word(r, p.proc.Quads[model], model)
	}
	r.isQuad = true
	if receiver := p.takeResult(r); receiver != nil {
		p.sequence = append(p.sequence, receiver)
	}
	p.sequence = append(p.sequence, r)
	if model != ir.Nowhere && (r.quad == nil || r.quad.List != nil) && p.popAfter(model) != nil {
		p.sequence = append(p.sequence, p.newRow(row{source: p.popAfter(model).source, kind: syntax.Ignored, fresh: true}))
	} else if r.quad != nil && r.quad.List != nil && r.quad.List.Stacked != 0 {
		p.addPop()
	}
}

// addPop pops the arguments of the call that ends the sequence, where the file does so.
func (p *plan) addPop() {
	const wordSize = 4
	line, pops := p.pen.Pop()
	if !pops {
		return
	}
	size := 0
	for i := len(p.sequence) - 2; i >= 0 && p.sequence[i].quad != nil && p.sequence[i].quad.List == nil; i-- {
		if p.sequence[i].quad.Op == ir.Arg {
			size += wordSize
		}
	}
	if text, shape := p.read(line); size > 0 {
		text = text[:shape.Operator.End] + " " + strconv.Itoa(size) + text[shape.Body.End:max(shape.Body.End, shape.Semicolon.End)]
		p.sequence = append(p.sequence, p.newRow(row{kind: syntax.Ignored, fresh: true, text: text}))
	}
}
