package syntax

import (
	"slices"
	"sort"
	"strconv"

	"quad/ir"
)

// lineOf turns a line of the unit into one of the file.
func (u *unit) lineOf(line int) int {
	i := sort.Search(len(u.runs), func(i int) bool { return u.runs[i].before > line }) - 1
	if i < 0 {
		return 0
	}
	return u.runs[i].from + line - u.runs[i].before
}

// unitAt gives the unit that holds a line, and the line as that unit counts it. A line that is in no unit, such as a
// title or a display's, counts as the top level's next.
func (b *binding) unitAt(line int) (proc, own int, inside bool) {
	proc = sort.Search(len(b.units)-1, func(i int) bool { return b.units[i+1].runs[0].from > line })
	if proc > 0 && line < b.units[proc].runs[0].to {
		return proc, line - b.units[proc].runs[0].from, true
	}
	runs := b.units[0].runs
	i := sort.Search(len(runs), func(i int) bool { return runs[i].from > line }) - 1
	if i < 0 {
		return 0, 0, false
	}
	return 0, runs[i].before + min(line, runs[i].to) - runs[i].from, line < runs[i].to
}

// stmtFrom gives the first statement on a line of the unit or after it.
func (u *unit) stmtFrom(line int) ir.Stmt {
	s, _ := slices.BinarySearch(u.stmtLines[:len(u.stmtLines)-u.leaves], int32(line))
	return ir.Stmt(s)
}

// lastLine gives the unit's last line that has code, or else its first.
func (b *binding) lastLine(u *unit) (line int) {
	for _, r := range slices.Backward(u.runs) {
		for line = r.to - 1; line >= r.from; line-- {
			if slices.ContainsFunc(b.itemsOn(line), item.isCode) {
				return line
			}
		}
	}
	return u.lineOf(0)
}

func (it item) isCode() bool {
	return it.Kind != Directive && it.Kind != Decoration && it.Kind != HeaderRow
}

// LineOf gives the line of a statement or of a sketch's node. For the exit it is the procedure's last line.
func (f *File) LineOf(proc int, s ir.Stmt) int {
	b := f.bound()
	u := &b.units[proc]
	if s < 0 || int(s) >= len(u.stmtLines) {
		return b.lastLine(u)
	}
	return u.lineOf(int(u.stmtLines[s]))
}

// LabelLine gives the line of one of a procedure's Labels.
func (f *File) LabelLine(proc, label int) int {
	u := &f.bound().units[proc]
	return u.lineOf(int(u.labelLines[label]))
}

// RangeOf gives a statement without its number, labels and comment.
func (f *File) RangeOf(proc int, s ir.Stmt) Range {
	line := f.LineOf(proc, s)
	r := f.borrow(line)
	defer readers.Put(r)
	if r.Body.Empty() && len(r.Labels) > 0 {
		return r.Labels[0].On(line)
	}
	return r.Body.On(line)
}

// Extent gives a procedure from its header to its last line. That of the top level may have procedures within it.
func (f *File) Extent(proc int) Range {
	b := f.bound()
	u := &b.units[proc]
	first, last := u.lineOf(0), b.lastLine(u)
	for own := 1; first < last && !slices.ContainsFunc(b.itemsOn(first), item.isCode); own++ {
		first = u.lineOf(own)
	}
	return Range{Pos{Line: first}, Pos{last, len(f.Line(last))}}
}

// At gives the statement on a line; for a label or a marker the one that it stands before; and the exit for a
// closing line. For any other line ok is false, and the rest is the procedure there and its next statement.
func (f *File) At(line int) (proc int, s ir.Stmt, ok bool) {
	b := f.bound()
	proc, own, inside := b.unitAt(line)
	u := &b.units[proc]
	s = u.stmtFrom(own)
	ok = inside && slices.ContainsFunc(b.itemsOn(line), func(it item) bool {
		switch it.Kind {
		case Empty:
			return it.role == labelItem && u.proc.Sketch == nil
		case Node:
			if u.proc.Sketch != nil {
				s = u.nodeNamed(f.names[it.c.index()])
			}
			return u.proc.Sketch != nil
		case Header, Prologue, Declaration, Formal, Open:
			return false
		}
		return it.isCode() && u.proc.Sketch == nil
	})
	return proc, s, ok
}

// PlaceOf names a statement in a message: "(10)" if it has a number, and else "line 12".
func (f *File) PlaceOf(proc int, s ir.Stmt) string {
	line := f.LineOf(proc, s)
	if items := f.itemsOn(line); int(s) < len(f.bound().units[proc].stmtLines) && items[0].role == labelItem && items[0].c.form() == Numeral {
		return "(" + f.names[items[0].c.index()] + ")"
	}
	return "line " + strconv.Itoa(line+1)
}

// IsText reports whether a line is a title, a header row, a rule or a trailer, or stands above the header row.
func (f *File) IsText(line int) bool {
	b := f.bound()
	items := b.itemsOn(line)
	if len(items) == 0 || items[0].Kind == Directive {
		return false
	}
	return line < b.code.from || line >= b.code.to || !items[0].isCode() || b.asideAt(line).kind == VTable
}

// TargetLine gives the line of the label, the number or the row that the jump on a line names. It may be a marker's, or
// the header of main. ok is false for the number after the last, for an undefined target and for a structured jump.
func (f *File) TargetLine(line int) (target int, ok bool) {
	b := f.bound()
	proc, s, ok := f.At(line)
	u := &b.units[proc]
	if !ok || s >= u.proc.End() || f.LineOf(proc, s) != line || !u.proc.Quads[s].Op.IsJump() || u.proc.Quads[s].Target == ir.Nowhere {
		return 0, false
	}
	var name ref
	for _, it := range b.itemsOn(line) {
		name = max(name, it.target())
	}
	if name == 0 {
		return 0, false
	}
	if target, ok = b.lineNamed(u, u.proc.Quads[s].Target, name, f.names[name.index()]); ok {
		return target, true
	}
	if text := f.names[name.index()]; u.hasMain && (text == "main" || text == u.mainNumber) {
		return b.units[b.byName["main"]].runs[0].from, true
	}
	return 0, false
}

// lineNamed looks for a label or a row among the lines that lead up to a statement.
func (b *binding) lineNamed(u *unit, s ir.Stmt, name ref, text string) (line int, ok bool) {
	if n, err := strconv.Atoi(text); err == nil && b.Positional {
		return b.rowLine(u, n)
	}
	last := u.runs[len(u.runs)-1]
	from, to := 0, last.before+last.to-last.from
	if s > 0 {
		from = int(u.stmtLines[s-1]) + 1
	}
	if s < u.proc.End() {
		to = int(u.stmtLines[s]) + 1
	}
	for own := from; own < to; own++ {
		for _, it := range b.itemsOn(u.lineOf(own)) {
			if (it.role == labelItem || it.Kind == Word) && it.c.index() == name.index() {
				return u.lineOf(own), true
			}
		}
	}
	return 0, false
}

func (b *binding) rowLine(u *unit, n int) (line int, ok bool) {
	r, _ := u.runOfRow(n)
	left := n - r.row
	for p := range b.pieces(r.lines) {
		if rows := p.rowCount(); left >= rows {
			left -= rows
			continue
		}
		for _, it := range p.ownItems() {
			if it.isRow {
				if left--; left < 0 {
					return p.first + int(it.line), true
				}
			}
		}
	}
	return 0, false
}
