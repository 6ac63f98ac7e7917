package syntax

import (
	"slices"
	"strconv"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/build"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/text"
)

// hasCode reports whether a line has a label, a number or anything but a rule.
func hasCode(form *parse.Form) bool {
	return len(form.Labels) > 0 || form.Number.Kind != ast.Absent || len(form.Stmts) > 0 && form.Stmts[0].Kind != ast.Decoration
}

func (f *File) form(line int) *parse.Form {
	form, _ := f.Binding().At(line)
	return form
}

// lastLine gives the unit's last line that has code, or else its first.
func (f *File) lastLine(u *build.Unit) int {
	for _, r := range slices.Backward(u.Runs) {
		for line := r.To - 1; line >= r.From; line-- {
			if hasCode(f.form(line)) {
				return line
			}
		}
	}
	return u.LineOf(0)
}

// LineOf gives the line of a statement or of a sketch's node. For the exit it is the procedure's last line.
func (f *File) LineOf(proc int, s ir.Stmt) int {
	u := &f.Binding().Units[proc]
	if s < 0 || int(s) >= len(u.Origins) {
		return f.lastLine(u)
	}
	return u.LineOf(int(u.Origins[s].Line))
}

// LabelLine gives the line of one of a procedure's Labels.
func (f *File) LabelLine(proc, label int) int {
	u := &f.Binding().Units[proc]
	return u.LineOf(int(u.LabelLines[label]))
}

// RangeOf gives a statement without its number, labels and comment. On a line that says several, it gives its part.
func (f *File) RangeOf(proc int, s ir.Stmt) Range {
	number := f.LineOf(proc, s)
	if form := f.form(number); len(form.Stmts) == 1 && !form.Body.Empty() {
		return f.source.Span(number, form.Body.From, form.Body.To).On(number)
	}
	line, origins := f.Read(number), f.Binding().Units[proc].Origins
	run := line.Body
	switch {
	case run.Empty() && len(line.Labels) > 0:
		run = line.Labels[0].Run
	case s >= 0 && int(s) < len(origins) && len(line.Stmts) > 1 && !line.Stmts[origins[s].Part].Run.Empty() && line.Rule.Textbook():
		run = line.Stmts[origins[s].Part].Run
	}
	return line.Span(run).On(number)
}

// Extent gives a procedure from its header to its last line. It may have other procedures within it.
func (f *File) Extent(proc int) Range {
	u := &f.Binding().Units[proc]
	first, last := u.LineOf(0), f.lastLine(u)
	for own := 1; first < last && !hasCode(f.form(first)); own++ {
		first = u.LineOf(own)
	}
	return Range{Start: Pos{Line: first}, End: Pos{Line: last, Col: len(f.Line(last))}}
}

// At gives the statement on a line, or the last of several, which the others compute for; for a label or a marker
// the one that it stands before; and the exit for a closing line. For any other line ok is false, and the rest is
// the procedure there and its next statement.
func (f *File) At(line int) (proc int, s ir.Stmt, ok bool) {
	b := f.Binding()
	proc, own, inside := b.UnitAt(line)
	u := &b.Units[proc]
	s = u.StmtFrom(own)
	if !inside {
		return proc, s, false
	}
	form, refs := b.At(line)
	if u.Proc.Sketch != nil {
		if len(form.Stmts) == 0 || form.Stmts[0].Kind != ast.Node {
			return proc, s, false
		}
		return proc, ir.Stmt(u.Var(b.Spelling(&form.Stmts[0].Name, refs))), true
	}
	if next := u.StmtFrom(own + 1); next > s {
		for next-1 > s && u.Proc.IsImplied(next-1) {
			next--
		}
		return proc, next - 1, true
	}
	if len(form.Stmts) == 0 {
		return proc, s, hasCode(form)
	}
	switch form.Stmts[0].Kind {
	case ast.Fetch, ast.Popped, ast.Pop:
		if slices.Contains(u.Companions, build.Companion{Line: int32(own), Stmt: s - 1}) {
			return proc, s - 1, true
		}
	case ast.Begin, ast.Displayed, ast.Heading, ast.Prologue, ast.Declare, ast.Formal, ast.Open, ast.Decoration, ast.Quad:
	default:
		return proc, s, true
	}
	return proc, s, len(form.Labels) > 0
}

// Statements gives the statements on the line of s, from the first up to the one after the last.
func (f *File) Statements(proc int, s ir.Stmt) (from, to ir.Stmt) {
	u := &f.Binding().Units[proc]
	if int(s) >= len(u.Origins) || u.Proc.Sketch != nil {
		return s, s + 1
	}
	own := int(u.Origins[s].Line)
	return u.StmtFrom(own), u.StmtFrom(own + 1)
}

// NumberOn gives the number of a line, or "".
func (f *File) NumberOn(line int) string {
	b := f.Binding()
	form, refs := b.At(min(line, f.LineCount()-1))
	return b.Spelling(&form.Number, refs)
}

// NumberOf gives the number of a statement's line, or "".
func (f *File) NumberOf(proc int, s ir.Stmt) string {
	if int(s) >= len(f.Binding().Units[proc].Origins) {
		return ""
	}
	return f.NumberOn(f.LineOf(proc, s))
}

// PlaceOf names a statement in a message: "(10)" if it has a number, and else "line 12".
func (f *File) PlaceOf(proc int, s ir.Stmt) string {
	if number := f.NumberOf(proc, s); number != "" {
		return "(" + number + ")"
	}
	return PlaceOfLine(f.LineOf(proc, s))
}

// OnLine names a line, counted from 1.
var OnLine = message.New("place.line", "line {line}")

// PlaceOfLine names a line, counted from 0, in a message.
func PlaceOfLine(line int) string { return OnLine.With(line + 1).String() }

// IsText reports whether a line is a title, a header row, a rule, a table or a trailer.
func (f *File) IsText(line int) bool {
	form := f.form(line)
	if !f.Binding().IsCode(line) {
		return hasCode(form) || len(form.Stmts) > 0 || form.Hashed && f.Binding().IsProse(line)
	}
	return len(form.Stmts) > 0 && form.Stmts[0].Kind == ast.Decoration
}

// Kind gives what a line starts with. That of a line without a body is Labelled.
func (f *File) Kind(line int) ast.Kind {
	if stmts := f.form(line).Stmts; len(stmts) > 0 {
		return stmts[0].Kind
	}
	return ast.Labelled
}

// HasEdges reports whether a line is code such as "B1 -> B2, B3".
func (f *File) HasEdges(line int) bool { return f.Kind(line) == ast.Node && f.Binding().IsCode(line) }

// PlaceLine gives the line of a label, a number or a position by which a jump of a procedure names a statement.
// It may be a marker's, or the header of main. ok is false for the number after the last.
func (f *File) PlaceLine(proc int, s ir.Stmt, name string) (line int, ok bool) {
	b := f.Binding()
	u := &b.Units[proc]
	if n, err := strconv.Atoi(name); err == nil && b.Positional {
		return f.rowLine(n)
	}
	from, to := 0, f.LineCount()
	if s > 0 {
		from = f.LineOf(proc, s-1)
	} else if proc > 0 {
		from = u.LineOf(0)
	}
	if s < u.Proc.End() {
		to = f.LineOf(proc, s) + 1
	}
	for l := range b.Lines(text.Lines{From: from, To: to}) {
		form := b.Forms[l.Shape]
		places := []ast.Part{form.Number}
		for _, label := range form.Labels {
			places = append(places, label.Part)
		}
		if len(form.Stmts) > 0 && form.Stmts[0].Kind != ast.Quad {
			places = append(places, form.Stmts[0].Name)
		}
		if slices.ContainsFunc(places, func(p ast.Part) bool { return b.Spelling(&p, l.Refs) == name }) {
			return l.Index, true
		}
	}
	return 0, false
}

func (f *File) rowLine(n int) (line int, ok bool) {
	b := f.Binding()
	for i := range b.Units {
		r, found := b.Units[i].RunOfRow(n)
		if !found || n >= r.Row+r.Rows {
			continue
		}
		left := n - r.Row
		for l := range b.Lines(r.Lines) {
			left -= reading.Rows(b.Forms[l.Shape])
			if left < 0 {
				return l.Index, true
			}
		}
	}
	return 0, false
}
