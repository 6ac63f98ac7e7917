package edit

import (
	"strconv"
	"strings"

	"quad/ir/ast"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/syntax"
	"quad/ir/text"
)

// hasNumber reports whether a jump can name the row by a number, once all rows have theirs.
func (d *draft) hasNumber(r *row) bool {
	if r.gone || !d.Numbered && !d.Positional {
		return false
	}
	form, _ := d.form(r)
	if d.Positional {
		return reading.Rows(form) > 0
	}
	return form.Number.Kind != ast.Absent
}

// numberNewRows gives each new statement a number after its model's, where numbers are labels.
func (p *plan) numberNewRows() {
	for i := range p.rows {
		if r := &p.rows[i]; r.change != nil && r.like != "" && !r.gone && !p.byPosition {
			r.number = p.namer().Number(r.like)
		}
	}
}

// numberAfter gives the number after the last of the procedure, or "" if it has none.
func (p *plan) numberAfter() string {
	highest := -1
	for i := range p.rows {
		if r := &p.rows[i]; !r.gone {
			highest = max(highest, whole(p.numberOf(r)))
		}
	}
	if highest < 0 && p.Positional {
		return strconv.Itoa(p.firstPosition())
	}
	if highest < 0 {
		return ""
	}
	return strconv.Itoa(highest + 1)
}

// whole gives a statement's number without its primes, or -1.
func whole(number string) int {
	n, err := strconv.Atoi(strings.TrimRight(number, "'"))
	if number == "" || err != nil {
		return -1
	}
	return n
}

// renumber numbers the rows by their position, from a first number on. Where the file starts to count
// again with a procedure, it still does.
func (d *draft) renumber(first int) {
	next, last, opened := first, -1, 0
	for _, r := range d.rows(true) {
		if r.slot.isOwn() && d.Numbered {
			if proc, own, _ := d.UnitAt(r.slot.line()); own == 0 && proc > opened {
				if again := d.lowestNumber(d.Units[proc].Runs[0].Lines); again >= 0 && again <= last {
					next = again
				}
				opened = proc
			}
			last = max(last, whole(d.file.NumberOn(r.slot.line())))
		}
		if !d.hasNumber(r) {
			continue
		}
		if number := strconv.Itoa(next); r.change != nil || d.Positional && int(r.old) != next || d.Numbered && d.file.NumberOn(int(r.source)) != number {
			d.alter(r).number = number
		}
		next++
	}
}

// firstPosition gives the number with which the file starts to count.
func (d *draft) firstPosition() int {
	if d.Positional {
		return d.First
	}
	return d.lowestNumber(d.Code...)
}

// lowestNumber gives the lowest number on some lines, or -1.
func (d *draft) lowestNumber(runs ...text.Lines) int {
	lowest := -1
	for l := range d.Lines(runs...) {
		if n := whole(d.Spelling(&d.Forms[l.Shape].Number, l.Refs)); n >= 0 && (lowest < 0 || n < lowest) {
			lowest = n
		}
	}
	return lowest
}

// Renumber gives the edits that number the statements in order, and make the jumps follow. It gives none
// for a file with an error that leaves it in doubt where a jump goes.
func Renumber(f *syntax.File) []syntax.TextEdit {
	if !f.Numbered() || !CanRenumber(f) || f.Dialect().Triples || namesBlocksByNumber(f) || f.Binding().Has(reading.IsNumberedBlock) {
		return nil
	}
	d := newDraft(f)
	first := d.firstPosition()
	if !d.byPosition {
		first = roundStart(first)
	}
	d.byPosition = true
	d.settle(true, func() int { return first })
	return d.edits()
}

// CanRenumber reports whether it is clear where each jump goes. A number that stands twice is fine while no jump names it.
func CanRenumber(f *syntax.File) bool {
	twice := map[string]bool{}
	for _, problem := range f.Problems() {
		switch problem.Code {
		case syntax.CodeSyntax, syntax.CodeUndefinedLabel, syntax.CodeAmbiguous, syntax.CodeOpenTarget:
			return false
		case syntax.CodeDuplicateLabel:
			twice[f.NumberOn(problem.Range.Start.Line)] = true
		}
	}
	b := f.Binding()
	for l := range b.Lines(b.Code...) {
		for i := 0; len(twice) > 0 && i < len(b.Forms[l.Shape].Stmts); i++ {
			if target := &b.Forms[l.Shape].Stmts[i].Target; target.Kind == ast.Numeral && twice[b.Spelling(target, l.Refs)] {
				return false
			}
		}
	}
	return true
}

// roundStart gives the number with which the statements started before any was removed: 0, 1, 100 or 101.
func roundStart(lowest int) int {
	const hundred = 100
	switch {
	case lowest%hundred <= 1:
		return lowest
	case lowest < hundred:
		return 1
	}
	return lowest - lowest%hundred
}

// splitLists gives the edits that put each row of a list on a line of its own, where jumps count the rows.
func splitLists(f *syntax.File) (edits []syntax.TextEdit) {
	b := f.Binding()
	if !b.Positional || b.FirstLine(func(form *parse.Form) bool { return len(form.Parts) > 0 }) < 0 {
		return nil
	}
	for l := range b.Lines(b.Code...) {
		if len(b.Forms[l.Shape].Parts) > 0 {
			edits = append(edits, SplitParts(f, l.Index)...)
		}
	}
	return edits
}

// SplitParts gives the edits that put each statement of a line on a line of its own.
func SplitParts(f *syntax.File, number int) (edits []syntax.TextEdit) {
	line := f.Read(number)
	for _, part := range line.Parts[1:] {
		gap := text.Span{Start: line.Tokens[part.From-1].End, End: line.Span(part).Start}
		edits = append(edits, syntax.TextEdit{Range: gap.On(number), Text: f.Newline() + line.Indent().Of(line.Text)})
	}
	return edits
}

func shifted(s text.Span, by int) text.Span { return text.Span{Start: s.Start + by, End: s.End + by} }
