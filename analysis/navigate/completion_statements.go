package navigate

import (
	"slices"
	"strings"

	"quad/ir"
	"quad/ir/syntax"
)

// usualStatements stand in for the kinds of statement that a file does not have yet.
var (
	usualStatements = []string{"goto L", "if a < b goto L", "ifFalse a goto L", "read x", "write a", "call f(a)", "param a", "return a", "halt"}
	njuStatements   = []string{"GOTO L", "IF a < b GOTO L", "LABEL L :", "READ x", "WRITE a", "ARG a", "PARAM x", "RETURN a", "DEC x 4", "FUNCTION f :"}
)

// blanks name the parts of a template, by role.
var blanks = [...]string{syntax.Dst: "x", syntax.A: "a", syntax.B: "b", syntax.C: "c", syntax.Target: "L", syntax.Name: "f", syntax.Count: "n"}

// statements offers the ways to start a statement: first those that the file already uses, as it spells them.
func (c *completer) statements() {
	style := c.file.Style()
	if style.Family == syntax.Statements {
		c.variables()
	}
	known := map[syntax.Meaning]bool{}
	offer := func(line string, fresh bool) {
		shape := c.file.ShapeOf(line)
		if !fresh || !known[gist(shape.Meaning)] {
			known[gist(shape.Meaning)] = c.statement(line, shape) || known[gist(shape.Meaning)]
		}
	}
	for _, line := range c.file.Examples() {
		offer(c.file.Line(line), false)
	}
	switch {
	case style.NJU:
		for _, line := range njuStatements {
			offer(line, false)
		}
	case style.Family == syntax.Statements:
		for _, line := range usualStatements {
			offer(line, true)
		}
	}
	for _, row := range c.file.Rows() {
		if row.Taught || style.Family != syntax.Statements && row.Kind == syntax.Statement && row.Marker == 0 && !known[gist(row.Meaning)] {
			known[gist(row.Meaning)] = true
			c.offer(Suggestion{Text: row.Word, Detail: meaningOf(row.Meaning), Kind: syntax.KeywordToken})
		}
	}
}

// gist is a meaning without the flags that tell only of its spelling.
func gist(m syntax.Meaning) syntax.Meaning {
	m.Flags &= syntax.Negated
	return m
}

func meaningOf(m syntax.Meaning) string {
	switch {
	case m.Op == ir.If && m.Rel != ir.Nop:
		return "if a " + m.Rel.String() + " b goto L"
	case m.Op == ir.If && m.Flags.Has(syntax.Negated):
		return "ifFalse a goto L"
	case m.Op.IsBinary():
		return "x := a " + m.Op.String() + " b"
	}
	return m.Op.String()
}

// statement offers the word that leads a line, with the line as its template. It reports whether one does.
func (c *completer) statement(line string, shape *syntax.Shape) bool {
	lead, end := shape.Operator, shape.Body.End
	if shape.Family != syntax.Statements && len(shape.Cells) > 0 {
		end = shape.Cells[len(shape.Cells)-1].End
	} else if len(shape.Keywords) > 0 && (lead.Empty() || shape.Keywords[0].Start < lead.Start) {
		lead = shape.Keywords[0]
	}
	if lead.Empty() || shape.Family == syntax.Statements && lead.Start != shape.Body.Start {
		return false
	}
	s := Suggestion{Text: lead.Of(line), Kind: syntax.KeywordToken}
	template := templateOf(line, shape, syntax.Span{Start: lead.Start, End: end})
	for _, piece := range template {
		s.Detail += piece.Text
	}
	if strings.Trim(c.after, " \t)]") == "" {
		s.Template = template
	}
	c.offer(s)
	return true
}

// templateOf makes blanks of the operands in a stretch of a line.
func templateOf(line string, shape *syntax.Shape, stretch syntax.Span) []Piece {
	type hole struct {
		syntax.Span
		name string
	}
	var holes []hole
	for role, part := range shape.Parts {
		if part.Form == syntax.Numeral {
			part.Span = part.Core
		}
		holes = append(holes, hole{part.Span, blanks[role]})
	}
	for _, label := range shape.Labels {
		holes = append(holes, hole{label.Core, blanks[syntax.Target]})
	}
	if n := len(shape.List); n > 0 {
		holes = append(holes, hole{syntax.Span{Start: shape.List[0].Start, End: shape.List[n-1].End}, blanks[syntax.A]})
	}
	slices.SortStableFunc(holes, func(a, b hole) int { return a.Start - b.Start })
	var pieces []Piece
	done := stretch.Start
	for _, h := range holes {
		if !h.Empty() && h.Start >= max(done, stretch.Start+1) && h.End <= stretch.End {
			pieces, done = append(pieces, Piece{Text: line[done:h.Start]}, Piece{h.name, true}), h.End
		}
	}
	return append(pieces, Piece{Text: line[done:max(done, stretch.End)]})
}

// spelled writes a keyword as the file does.
func (c *completer) spelled(keyword string) string {
	for _, line := range c.file.Examples() {
		shape := c.file.Shape(line)
		for _, word := range append(shape.Keywords, shape.Operator) {
			if text := word.Of(c.file.Line(line)); strings.EqualFold(text, keyword) {
				return text
			}
		}
	}
	if c.file.Style().NJU {
		return strings.ToUpper(keyword)
	}
	return keyword
}
