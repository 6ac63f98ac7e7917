package edit

import (
	"slices"
	"strings"
	"unicode"

	"quad/ir"
	"quad/ir/syntax"
)

// window is the lines of one statement, or of the exit: its own and those since the statement before.
type window struct {
	start    int    // the first line
	gap      []*row // labels, comments, declarations, braces
	receiver *row   // par T RET, right above a call
	own      *row   // for the exit, the procedure's closing line or nil
}

func (p *plan) window(s ir.Stmt) *window {
	w := &p.frame
	*w = window{start: p.first, gap: w.gap[:0]}
	end := p.last + 1
	if s > 0 {
		w.start = p.file.LineOf(p.index, s-1) + 1
		if p.popAfter(s-1) != nil {
			w.start++
		}
	}
	if s < p.proc.End() {
		end = p.file.LineOf(p.index, s)
		w.own = p.row(end)
	}
	for line := p.skipOthers(w.start); line < min(end, len(p.rows)); line = p.skipOthers(line + 1) {
		w.gap = append(w.gap, p.row(line))
	}
	if w.own == nil {
		p.trim(w)
	} else if last := len(w.gap) - 1; last >= 0 && w.gap[last].kind == syntax.Receiver {
		w.gap, w.receiver = w.gap[:last], w.gap[last]
	}
	return w
}

// skipOthers gives the first line from there on that is the plan's own: the top level has the others between its lines.
func (p *plan) skipOthers(line int) int {
	for count := len(p.program.Procedures); p.index == 0 && count > 1 && line < len(p.rows); {
		if other, _, _ := p.file.At(line); other > 0 {
			line = max(line, p.file.Extent(other).End.Line) + 1
		} else if o := p.file.Outline(line); o.Kind == syntax.Display && !o.Flags.Has(syntax.Closed) {
			line = p.closing(line) + 1
		} else {
			break
		}
	}
	return line
}

// trim ends the exit's window where the code ends.
func (p *plan) trim(w *window) {
	last := len(w.gap) - 1
	if last >= 0 && p.index > 0 {
		if r := w.gap[last]; r.kind == syntax.Footer || r.kind == syntax.Close && p.proc.Form == ir.Declared {
			w.gap, w.own = w.gap[:last], r
			return
		}
	}
	for ; last >= 0; last-- {
		switch r := w.gap[last]; r.kind {
		case syntax.Prose, syntax.Decoration, syntax.Directive, syntax.Display:
		case syntax.Empty, syntax.Declaration:
			if r.number != "" || len(r.labels) > 0 {
				w.gap = w.gap[:last+1]
				return
			}
		default:
			w.gap = w.gap[:last+1]
			return
		}
	}
	w.gap = nil
}

// float takes the labels off the statement's line, so that they can stay where they are.
func (w *window) float(p *plan) {
	head := w.head()
	for _, r := range []*row{w.receiver, w.own} {
		if r != nil {
			for _, label := range p.floatLabels(r) {
				label.before = head
				w.gap = append(w.gap, label)
			}
		}
	}
}

func (w *window) head() *row {
	if w.receiver != nil {
		return w.receiver
	}
	return w.own
}

// aheadAt gives the index in the gap of the place in front of the labels. It is never inside a handler, or above
// a header or a declaration. A comment right above the labels speaks of what they label, so it stays with them.
func (w *window) aheadAt(p *plan) int {
	at := len(w.gap)
	for i, r := range slices.Backward(w.gap) {
		if p.opens(r) || r.kind == syntax.Close || r.kind == syntax.Declaration || r.kind == syntax.Prose {
			break
		}
		if len(r.labels) > 0 || r.number != "" || r.kind == syntax.LoopStart || r.kind == syntax.BranchEnd {
			at = i
		}
	}
	above := at
	for above > 0 && p.isComment(w.gap[above-1]) {
		above--
	}
	if above < at && w.gap[above].source > 0 { // but the comment that opens a file speaks of the file
		return above
	}
	return at
}

// opens reports whether the row is part of the procedure's heading.
func (p *plan) opens(r *row) bool {
	return r.isHeading() || p.index > 0 && slices.Contains(r.labels, p.proc.Name)
}

// put hangs new rows in front of the one at an index of the gap.
func (w *window) put(p *plan, at int, rows []*row) {
	next := w.head()
	if at < len(w.gap) {
		next = w.gap[at]
	}
	switch {
	case len(rows) == 0:
	case next != nil && next.before != nil:
		next.before.above = append(next.before.above, rows...)
	case next != nil:
		next.above = append(next.above, rows...)
	case len(w.gap) > 0:
		last := w.gap[len(w.gap)-1]
		last.below = append(last.below, rows...)
	case w.start > 0:
		last := p.row(w.start - 1)
		last.below = append(last.below, rows...)
	default:
		first := p.row(0)
		first.above = append(first.above, rows...)
	}
}

// floatLabels gives each label of a row a row of its own.
func (p *plan) floatLabels(r *row) []*row {
	if len(r.labels) == 0 {
		return nil
	}
	text, shape := p.read(r.source)
	rows := make([]*row, len(shape.Labels))
	for i, label := range shape.Labels {
		rows[i] = p.newRow(row{source: r.source, fresh: true, labels: []string{label.Text}, inline: true})
		rows[i].text = shape.Indent.Of(text) + label.Of(text)
	}
	r.labels, r.stripped = nil, true
	if _, s, ok := p.file.At(r.source); ok && r.kind == syntax.Statement {
		r.indent = p.plainIndent(p.index, s)
	}
	return rows
}

// hostLine gives the line of a statement near s that can lend its margins to a new one.
func (p *plan) hostLine(s ir.Stmt) int {
	for s = min(max(s, 0), p.proc.End()-1); s >= 0; s-- {
		if p.proc.Quads[s].Op != ir.Catch {
			return p.file.LineOf(p.index, s)
		}
	}
	return p.pen.Host()
}

// plainIndent is the indentation of the nearest statement to s that has no label on its line.
func (sh *sheet) plainIndent(index int, s ir.Stmt) string {
	proc := sh.program.Procedures[index]
	for _, step := range [...]ir.Stmt{0, 1, -1, 2, -2, 3, -3} {
		if near := s + step; near >= 0 && near < proc.End() && proc.Quads[near].Op != ir.Catch {
			if line := sh.file.LineOf(index, near); len(sh.file.Outline(line).Labels) == 0 {
				text := strings.TrimPrefix(sh.file.Line(line), byteOrderMark)
				return text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace))]
			}
		}
	}
	return ""
}

// depth is how much deeper in braces the text is after a line.
func (sh *sheet) depth(line int) int {
	switch shape := sh.file.Outline(line); {
	case shape.Kind == syntax.Close:
		return -1
	case shape.Kind == syntax.Catch && shape.Flags.Has(syntax.Closes) && shape.Flags.Has(syntax.Closed):
		return -1
	case shape.Flags.Has(syntax.Closes | syntax.Closed):
		return 0
	case shape.Kind == syntax.Try || shape.Kind == syntax.Catch || shape.Kind == syntax.Display:
		return 1
	}
	return 0
}

// closing gives the line that closes the brace with which a line ends.
func (sh *sheet) closing(line int) int {
	for depth := 1; depth > 0 && line+1 < len(sh.rows); depth += sh.depth(line) {
		line++
	}
	return line
}

// eraseBraces removes the other lines of the try whose Catch is s.
func (p *plan) eraseBraces(s ir.Stmt) {
	catch := p.file.LineOf(p.index, s)
	_, shape := p.read(catch)
	flags, line := shape.Flags, catch
	if !flags.Has(syntax.Closed) {
		p.erase(p.closing(catch))
	}
	if !flags.Has(syntax.Closes) {
		for line--; p.row(line).kind == syntax.Empty; {
			line--
		}
		p.erase(line)
	}
	for depth := -1; depth < 0 && line > 0; depth += p.depth(line) {
		line--
	}
	p.erase(line)
}

func (p *plan) erase(line int) {
	p.row(line).gone = true
	_, next, _ := p.file.At(line)
	p.marks[next] |= shaken
}

// drop removes the procedure's lines, and a blank line that parted it from the next.
func (p *plan) drop() {
	blank := func(line int) bool { return line < len(p.rows)-1 && p.file.Line(line) == "" }
	for line := p.first; line <= p.last; line++ {
		p.row(line).gone = true
	}
	if line := p.last + 1; blank(line) {
		p.row(line).gone = true
	} else if line = p.first - 1; line >= 0 && blank(line) {
		p.row(line).gone = true
	}
	p.dropped[p.index] = true
}

// openHandler moves the brace that closes "catch() { }" below the statements that now hang on it.
func (p *plan) openHandler(r *row) {
	if r.kind != syntax.Catch || r.gone {
		return
	}
	if text, shape := p.read(r.source); shape.Flags.Has(syntax.Closed) {
		r.opened = true
		r.below = append(r.below, p.newRow(row{text: shape.Indent.Of(text) + "}"}))
	}
}
