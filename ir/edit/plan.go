package edit

import (
	"slices"

	"quad/ir"
	"quad/ir/syntax"
)

// plan lays one batch out on a sheet. It visits only the statements that a change comes near.
type plan struct {
	*sheet
	*Batch
	index       int
	first, last int    // the procedure's lines
	frame       window // of the statement that is being visited
	marks       []mark // by statement, with the exit
	anchors     map[ir.Stmt]*row
	sequence    []*row // the rows of the visited statements, in their new order
	jumps       []*jump
	bearers     map[string]*row // the row in the sequence that has each label and number
	current     *row            // being rendered
	exit        row
	varNames    []string
	explicit    bool // the structured markers become ordinary jumps
}

// mark is why a statement is visited.
type mark uint8

const (
	near     mark = 1 << iota // its rows are needed
	changed                   // it is replaced, deleted or moved
	inserted                  // something is put at Ahead, at Before or at the After of the statement before
	aimed                     // a jump to it may need a name for it
	shaken                    // the jumps to it may no longer be right, or its labels no longer used
)

func newPlan(sh *sheet, b *Batch, index int) *plan {
	sh.shifted = sh.shifted || b.dropProc
	p := &plan{sheet: sh, Batch: b, index: index, marks: make([]mark, b.proc.End()+1), anchors: map[ir.Stmt]*row{}}
	extent := sh.file.Extent(index)
	p.first, p.last = extent.Start.Line, extent.End.Line
	for s, c := range b.changes {
		p.markChange(s, c)
	}
	for at, items := range b.inserted {
		p.markPlace(at, items)
	}
	for s := 0; sh.hasMarkers && !p.explicit && s < len(p.marks); s++ {
		p.explicit = p.marks[s] != 0 && (p.opensPair(ir.Stmt(s-1)) || p.opensPair(ir.Stmt(s-2)) && p.marks[s]&inserted != 0)
	}
	if p.explicit {
		p.markShift()
	}
	for _, label := range b.proc.Labels {
		if b.dropLabels && !label.Used {
			p.marks[label.At] |= shaken
			p.markShift()
		}
	}
	return p
}

func (p *plan) markChange(s ir.Stmt, c change) {
	old := &p.proc.Quads[s]
	p.marks[s] |= changed
	if c.deleted || c.moved {
		p.marks[s] |= shaken
		p.marks[s+1] |= near
		p.markShift()
	}
	if old.Op == ir.Catch && c.deleted {
		p.eraseBraces(s)
	}
	if old.Op.IsJump() {
		stays := !c.deleted && !c.moved && c.quad.Op == old.Op && sameTarget(old, &c.quad)
		if !stays {
			p.aim(old.Target, shaken)
			p.shifted = true // a label may go, and a position must be known
		}
		p.explicit = p.explicit || p.isMarker(s) && (!stays || c.quad.Rel != ir.Nop || old.Rel != ir.Nop || c.quad.Negated != old.Negated)
	}
	if c.replaced && c.quad.Op.IsJump() && !sameTarget(old, &c.quad) {
		p.aim(c.quad.Target, aimed)
		p.shifted = true
	}
	if c.replaced && (old.Op == ir.Call) != (c.quad.Op == ir.Call) || old.Op == ir.Call && (c.quad.Dst == ir.NoVar) != (old.Dst == ir.NoVar) {
		p.marks[s] |= shaken // the lines that go with a call may come or go
		p.markShift()
	}
}

func sameTarget(a, b *ir.Quad) bool { return a.Op.IsJump() && b.Op.IsJump() && a.Target == b.Target }

func (p *plan) markPlace(at Place, items []item) {
	s := at.stmt
	if at.side == after {
		p.marks[s] |= near
		s++
	}
	p.marks[s] |= inserted | shaken
	p.markShift()
	if at.side != before && s > 0 && p.proc.Quads[s-1].Op == ir.Goto && p.isMarker(s-1) {
		p.explicit = true // another marker jumps to right behind this one
	}
	for i := range items {
		if q := &items[i].quad; q.Op.IsJump() {
			p.aim(q.Target, aimed)
		}
	}
}

// markShift notes that lines come or go. That may change the number after the last, which names the exit.
func (p *plan) markShift() {
	p.shifted = true
	if p.style.Numbered {
		p.marks[p.proc.End()] |= shaken
	}
}

func (p *plan) aim(target ir.Stmt, why mark) {
	if target >= 0 && target <= p.proc.End() {
		p.marks[target] |= why
	}
}

func (p *plan) isMarker(s ir.Stmt) bool {
	return p.hasMarkers && p.row(p.file.LineOf(p.index, s)).marker != 0
}

// opensPair reports whether s is the first line of a jump that spans two: "if t" before "goto L", or "a == b" before "BZ L".
func (p *plan) opensPair(s ir.Stmt) bool {
	return s >= 0 && p.proc.Quads[s].Op == ir.If && p.proc.Quads[s].Target == s+2 && p.proc.Quads[s+1].Op == ir.Goto && p.isMarker(s)
}

// lay hangs the batch's rows on the sheet and finds a name for each jump that needs one.
// With all set, every jump of the procedure is looked at.
func (p *plan) lay(all bool) {
	if p.dropProc {
		p.drop()
		return
	}
	if p.explicit {
		for s := range p.marks {
			p.marks[s] |= shaken
		}
	}
	for s := range p.proc.Quads {
		if q := &p.proc.Quads[s]; q.Op.IsJump() && q.Target >= 0 && (all || p.marks[q.Target]&shaken != 0) {
			p.marks[s] |= near
			p.marks[q.Target] |= aimed | shaken
		}
	}
	p.nameVariables()
	for s, m := range p.marks {
		if m != 0 {
			p.visit(ir.Stmt(s))
		}
	}
	p.resolveJumps()
	p.declareVariables()
}

// visit lays out s, or the exit, with the lines between it and the statement before.
func (p *plan) visit(s ir.Stmt) {
	w := p.window(s)
	var c change
	if p.marks[s]&changed != 0 {
		c = p.changes[s]
	}
	var follow, ahead, lead []item
	if p.marks[s]&inserted != 0 {
		follow, ahead, lead = p.inserted[After(s-1)], p.inserted[Ahead(s)], p.inserted[Before(s)]
	}
	if w.own != nil && (c.deleted || c.moved || len(lead) > 0 || len(ahead) > 0 && p.opens(w.own)) {
		w.float(p)
	}
	if len(follow) > 0 {
		last := p.row(w.start - 1)
		last.below = append(last.below, p.rowsFor(follow, s-1)...)
		p.openHandler(last)
	}
	split := w.aheadAt(p)
	p.pass(w.gap[:split])
	w.put(p, split, p.rowsFor(ahead, s-1))
	p.pass(w.gap[split:])
	if p.marks[s]&aimed != 0 {
		w.put(p, len(w.gap), []*row{p.anchor(s)})
	}
	w.put(p, len(w.gap), p.rowsFor(lead, s))
	switch {
	case s < p.proc.End():
		p.rewrite(s, c, w)
	case w.own != nil:
		p.sequence = append(p.sequence, w.own)
	}
}

// pass adds rows that are no statements to the sequence.
func (p *plan) pass(rows []*row) {
	for _, r := range rows {
		if p.explicit && (r.kind == syntax.LoopStart || r.kind == syntax.BranchEnd) {
			r.gone = true
		}
		if r.before != nil {
			r.before.above = append(r.before.above, r)
		}
		if r.gone {
			labels := p.floatLabels(r)
			r.above, p.sequence = append(r.above, labels...), append(p.sequence, labels...)
		}
		p.sequence = append(p.sequence, r)
	}
}

// rewrite applies a change to the row of s itself.
func (p *plan) rewrite(s ir.Stmt, c change, w *window) {
	r := w.own
	r.isQuad = true
	if c.deleted || c.moved {
		r.gone, r.left = true, !c.deleted
		for _, companion := range p.companions(s) {
			companion.gone = true
		}
	} else {
		if c.replaced {
			p.word(r, c.quad, s)
			p.updateCompanions(s, r, w)
		}
		p.follow(r, s)
	}
	if w.receiver != nil {
		p.sequence = append(p.sequence, w.receiver)
	}
	p.sequence = append(p.sequence, r)
}

// word makes a row say q, in the words of a model where they fit.
func (p *plan) word(r *row, q ir.Quad, model ir.Stmt) { r.quad, r.model, r.plan = &q, model, p }

// follow notes the jump on a row that stands for s, if it may need another name for its target.
func (p *plan) follow(r *row, s ir.Stmt) {
	old, q := &p.proc.Quads[s], r.quad
	if q == nil {
		q = old
	}
	switch {
	case !q.Op.IsJump() || q.Target < 0:
	case r.marker != 0 && p.explicit:
		p.word(r, *q, ir.Nowhere)
		p.addJump(r, q.Target)
	case r.marker != 0 && r.marker != syntax.FlagClear && r.marker != syntax.FlagSet:
	case !sameTarget(old, q) || p.marks[q.Target]&shaken != 0:
		if j := p.addJump(r, q.Target); old.Op.IsJump() {
			j.line = r.source
		}
	case r.quad != nil:
		_, shape := p.read(r.source)
		r.jump = &jump{label: shape.JumpTarget().Text}
	}
}

// rowsFor makes the rows for what is put at one place. They take their margins from a statement next to it.
func (p *plan) rowsFor(items []item, neighbour ir.Stmt) []*row {
	if len(items) == 0 {
		return nil
	}
	first := len(p.sequence)
	for i := range items {
		switch it := &items[i]; it.kind {
		case labelItem:
			p.anchor(it.stmt)
		case movedItem:
			if c := p.changes[it.stmt]; c.moved {
				p.addStatement(p.movedRow(it.stmt, c, neighbour), it.stmt)
			}
		case newItem:
			r := p.rowLike(neighbour)
			p.word(r, it.quad, it.stmt)
			if it.quad.Op.IsJump() {
				p.addJump(r, it.quad.Target)
			}
			p.addStatement(r, it.stmt)
		}
	}
	return slices.Clone(p.sequence[first:])
}

func (p *plan) movedRow(s ir.Stmt, c change, neighbour ir.Stmt) *row {
	r := p.newRow(p.describe(p.file.LineOf(p.index, s)))
	r.fresh, r.moved, r.labels, r.indent = true, true, nil, p.plainIndent(p.index, neighbour)
	if c.replaced {
		p.word(r, c.quad, s)
	}
	p.follow(r, s)
	return r
}

// rowLike makes a new row with the margins of a statement, or of the nearest that has ordinary ones.
func (p *plan) rowLike(s ir.Stmt) *row {
	return p.newRow(row{source: p.hostLine(s), kind: syntax.Statement, fresh: true, indent: p.plainIndent(p.index, s), model: ir.Nowhere})
}

// anchor adds the spot that a target stands for to the sequence. It only becomes a line if it needs a label.
func (p *plan) anchor(target ir.Stmt) *row {
	r := p.newRow(row{fresh: true, gone: true, model: ir.Nowhere})
	p.anchors[target], p.sequence = r, append(p.sequence, r)
	return r
}
