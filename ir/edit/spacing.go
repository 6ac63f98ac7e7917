package edit

import (
	"slices"
	"strings"

	"quad/ir/syntax"
)

// inColumns reports whether a line is a full row of a table that its author lined up with spaces.
// A header row is text and cannot move, so the columns under one stay where they are.
func (fm *formatter) inColumns(shape *syntax.Shape) bool {
	return fm.style.Family == syntax.Table && shape.Row != nil && shape.Separator == ' ' && shape.Family == syntax.Table &&
		len(shape.Cells) == len(fm.columns) && fm.linedUp && !fm.headed
}

// measure widens the columns of a table for a line.
func (fm *formatter) measure(text string, shape *syntax.Shape) {
	const cells = 4
	if shape.Family != syntax.Table || shape.Separator != ' ' || len(shape.Cells) != cells {
		return
	}
	if fm.columns == nil {
		fm.columns = make([]int, cells)
	}
	for i, c := range shape.Cells {
		fm.columns[i] = max(fm.columns[i], width(c.Of(text)))
	}
	fm.linedUp = fm.linedUp || strings.Contains(shape.Body.Of(text), "  ")
	if shape.Number.Start < shape.Body.Start {
		fm.number = max(fm.number, width(shape.Number.Of(text)))
	}
}

// spaced gives the body of a line with even blanks.
func (fm *formatter) spaced(text string, shape *syntax.Shape) string {
	body := shape.Body.Of(text)
	switch {
	case shape.Kind == syntax.Directive || body == "":
		return body
	case fm.inColumns(shape):
		var row strings.Builder
		for i, c := range shape.Cells {
			row.WriteString(padded(c.Of(text), fm.columns[i]+2))
		}
		return strings.TrimRight(row.String(), " ")
	case fm.style.Family == syntax.Table && shape.Op.IsJump() && shape.Row == nil:
		return body // "goto L" is a row too
	case len(shape.Cells) > 0 && (shape.Family != syntax.Statements || fm.style.Family != syntax.Statements) && (shape.Separator != ',' || fm.pen.Aligned()):
		return body // its blanks may be columns, or stand for empty fields
	}
	return evenBlanks(text, shape.Body, fm.signs(text, shape))
}

// sign is an operator, with whether blanks stand around it.
type sign struct {
	syntax.Span
	apart bool
}

func (fm *formatter) signs(text string, shape *syntax.Shape) []sign {
	var signs []sign
	if !shape.Assign.Empty() {
		signs = append(signs, sign{shape.Assign, !fm.tight})
	}
	infix := shape.Row == nil && shape.Kind == syntax.Statement && (shape.Op.IsBinary() || shape.Rel.IsComparison())
	if b := shape.Parts[syntax.B]; !shape.Operator.Empty() && (infix && !b.Empty() || shape.Kind == syntax.Node) {
		first := text[shape.Operator.Start] | ' '
		worded, signed := 'a' <= first && first <= 'z', !b.Empty() && b.Start != b.Core.Start || strings.IndexAny(b.Of(text), "-+−") == 0
		signs = append(signs, sign{shape.Operator, !fm.tight || worded || signed})
	}
	return signs
}

// evenBlanks leaves one space for each run of blanks outside strings, one after each comma and none before it or
// inside brackets, and sets the signs apart or close.
func evenBlanks(text string, body syntax.Span, signs []sign) string {
	out := make([]byte, 0, body.End-body.Start+8)
	blank, glued := false, true
	for at := body.Start; at < body.End; {
		c, end := text[at], at+1
		if c == ' ' || c == '\t' {
			blank, at = true, end
			continue
		}
		var after bool
		switch i := slices.IndexFunc(signs, func(s sign) bool { return s.Start == at }); {
		case i >= 0:
			end, blank, after = signs[i].End, signs[i].apart, signs[i].apart
		case c == ',':
			blank, after = len(out) > 0 && out[len(out)-1] == ',', true
		case c == ')' || c == ']':
			blank = len(out) > 0 && out[len(out)-1] == ','
		default:
			end = max(end, syntax.StringEnd(text[:body.End], at))
		}
		if blank && !glued {
			out = append(out, ' ')
		}
		out = append(out, text[at:end]...)
		closeSign := slices.ContainsFunc(signs, func(s sign) bool { return s.Start == at && !s.apart })
		blank, glued, at = after, closeSign || c == '(' || c == '[', end
	}
	return string(out)
}
