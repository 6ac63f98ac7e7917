package edit

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"quad/ir"
	"quad/ir/syntax"
)

// Format gives the edits that lay a file out evenly. It changes only blanks, so the notation stays the author's. So do,
// by the majority of the lines, the width of the indentation and the choice between x:=a+b and x := a + b.
// Titles and lines that cannot be read stay as they are.
func Format(f *syntax.File) []syntax.TextEdit {
	fm := newFormatter(f)
	lines := make([]formatted, f.LineCount())
	for line := range lines {
		old := strings.TrimPrefix(f.Line(line), byteOrderMark)
		l := fm.format(line)
		if text := l.code + l.comment; text != old && solid(text) != solid(old) { // the line has more than its shape shows
			l = formatted{code: old}
		}
		lines[line] = l
	}
	alignComments(lines)
	var edits []syntax.TextEdit
	for line, l := range lines {
		old := strings.TrimPrefix(f.Line(line), byteOrderMark)
		if text := l.code + l.comment; text != old {
			edits = append(edits, syntax.TextEdit{Range: syntax.Span{Start: len(f.Line(line)) - len(old), End: len(f.Line(line))}.On(line), Text: text})
		}
	}
	return edits
}

// solid gives a text without its blanks.
func solid(text string) string { return strings.Join(strings.Fields(text), "") }

// formatted is a line's code, and the comment after it.
type formatted struct{ code, comment string }

// formatter has what the lines of a file agree on.
type formatter struct {
	*sheet
	tight   bool   // x:=a+b
	unit    string // of indentation
	flat    bool   // code outside braces is not indented
	nesting int    // of braces, at the current line
	proc    int    // the last that was looked at,
	braced  bool   // and whether it has braces

	number          int   // the width of a table's numbers
	columns         []int // and of its cells
	linedUp, headed bool
}

func newFormatter(f *syntax.File) *formatter {
	fm := &formatter{sheet: newSheet(f)}
	var tight, flat int
	units := [2]map[string]int{{}, {}} // the indentation of the lines at depth 1, if code outside braces is indented and if not
	for line := range f.LineCount() {
		text, shape := fm.read(line)
		depth := fm.nest(shape)
		if fm.headed = fm.headed || shape.Kind == syntax.HeaderRow; fm.isLeft(line, shape) {
			continue
		}
		if fm.measure(text, shape); shape.Kind != syntax.Statement {
			continue
		}
		if at := shape.Assign; !at.Empty() {
			tight += vote(text[at.Start-1] != ' ' && text[at.Start-1] != '\t')
		}
		if len(shape.Labels) > 0 {
			continue
		}
		indent, braced := unitOf(shape.Indent.Of(text)), fm.inBraces(line, shape)
		if depth == 0 && !braced {
			flat += vote(indent == "")
			units[0][indent]++
		} else if depth == 1 {
			if units[1][indent]++; braced {
				units[0][indent]++
			}
		}
	}
	fm.tight, fm.flat, fm.nesting = tight > 0, flat >= 0, 0
	fm.unit = commonest(units[max(vote(fm.flat), 0)])
	return fm
}

// unitOf gives an indentation as a unit: a tab, or two spaces or more. One space only lines numbers up.
func unitOf(indent string) string {
	switch spaces := strings.Count(indent, " "); {
	case strings.Contains(indent, "\t"):
		return "\t"
	case spaces > 1:
		return strings.Repeat(" ", spaces)
	}
	return ""
}

func commonest(units map[string]int) string {
	best := "  "
	for _, unit := range slices.Sorted(maps.Keys(units)) {
		if unit != "" && units[unit] > units[best] {
			best = unit
		}
	}
	return best
}

func vote(yes bool) int {
	if yes {
		return 1
	}
	return -1
}

// isLeft reports whether a line stays as it is. In a table, each tab may be an empty field.
func (fm *formatter) isLeft(line int, shape *syntax.Shape) bool {
	tabbed := fm.style.Family == syntax.Table && !shape.Body.Empty() && strings.Contains(fm.file.Line(line)[shape.Body.Start:], "\t")
	return tabbed || !shape.IsSound() || fm.file.IsText(line)
}

func (fm *formatter) format(line int) formatted {
	text, shape := fm.read(line)
	depth := fm.nest(shape)
	if fm.isLeft(line, shape) {
		return formatted{code: strings.TrimPrefix(text, byteOrderMark)}
	}
	comment := strings.TrimRight(shape.Comment.Of(text), " \t")
	indent := fm.indent(line, shape, depth)
	if shape.Body.Empty() && shape.Semicolon.Empty() && len(shape.Labels) == 0 && shape.Number.Form == syntax.Missing {
		if comment == "" {
			return formatted{}
		}
		if shape.Indent.Of(text) == "" || shape.Indent.Of(text) == byteOrderMark {
			indent = "" // it may head the next procedure, or be code that is commented out
		}
		return formatted{code: indent + comment}
	}
	code := strings.TrimRight(fm.code(text, shape, indent), " \t")
	if was := readingOf(shape); code+comment != text && readingOf(fm.scanner.Scan(code+"  "+comment)) != was { // a blank was all that told two readings apart
		return formatted{code: strings.TrimPrefix(text, byteOrderMark)}
	}
	return formatted{code, comment}
}

// reading is what a line is taken for.
type reading struct {
	syntax.Meaning
	family       syntax.Family
	number       string
	labels, list int
	parts        [len(syntax.Shape{}.Parts)]string
	commented    bool
}

func readingOf(s *syntax.Shape) reading {
	r := reading{Meaning: s.Meaning, family: s.Family, number: s.Number.Text, labels: len(s.Labels), list: len(s.List), commented: !s.Comment.Empty()}
	for role, part := range s.Parts {
		r.parts[role] = part.Text
	}
	return r
}

// nest gives how deep in braces a line is, and follows those that it has.
func (fm *formatter) nest(shape *syntax.Shape) int {
	switch {
	case shape.Kind == syntax.Close || shape.Flags.Has(syntax.Closes):
		fm.nesting = max(fm.nesting-1, 0)
	case shape.Kind == syntax.Header || shape.Kind == syntax.Display:
		fm.nesting = 0
	}
	depth := fm.nesting
	opens := shape.Kind == syntax.Try || shape.Kind == syntax.Catch || shape.Kind == syntax.Display || shape.Kind == syntax.Open
	if (opens || shape.Flags.Has(syntax.Braced)) && !shape.Flags.Has(syntax.Closed) {
		fm.nesting++
	}
	return depth
}

func (fm *formatter) indent(line int, shape *syntax.Shape, depth int) string {
	switch shape.Kind {
	case syntax.Directive, syntax.Display, syntax.Node:
		return ""
	case syntax.Declaration:
		if len(shape.Labels) > 0 && depth == 1 && fm.unit != "\t" {
			return "  " // as in the notes' displays
		}
	case syntax.Header, syntax.Footer, syntax.Word: // some compilers indent these, and some do not
		if unitOf(shape.Indent.Of(fm.file.Line(line))) == "" || len(shape.Labels) > 0 || shape.Row == nil && shape.Kind == syntax.Header {
			return ""
		}
	}
	if !fm.flat && !fm.inBraces(line, shape) {
		depth++
	}
	return strings.Repeat(fm.unit, depth)
}

// inBraces reports whether a line is indented by braces alone: it is in a display or a procedure that has them,
// or at the top level of a file that has such procedures.
func (fm *formatter) inBraces(line int, shape *syntax.Shape) bool {
	proc, _, _ := fm.file.At(line)
	if proc == 0 {
		return len(fm.program.Procedures) > 1 && shape.Family == syntax.Statements
	}
	if proc != fm.proc {
		last := fm.file.Line(fm.file.Extent(proc).End.Line)
		fm.proc, fm.braced = proc, fm.program.Procedures[proc].Form == ir.Declared && fm.file.ShapeOf(last).Kind == syntax.Close
	}
	return fm.braced
}

// code lays out all of a line but its comment.
func (fm *formatter) code(text string, shape *syntax.Shape, indent string) string {
	body := fm.spaced(text, shape)
	if !shape.Semicolon.Empty() {
		if shape.Semicolon.Start > shape.Body.End && body != "" {
			body += " "
		}
		body += shape.Semicolon.Of(text)
	}
	var lead []string
	if number := shape.Number; number.Form != syntax.Missing && number.Start < shape.Body.Start {
		lead = append(lead, number.Of(text))
	}
	for _, label := range shape.Labels {
		if label.Start < shape.Body.Start {
			lead = append(lead, label.Of(text))
		}
	}
	if name := shape.Parts[syntax.Name]; name.Form != syntax.Missing && name.Start < shape.Body.Start && !name.Empty() {
		lead = append(lead, name.Of(text)) // of a display, or of the notes' func
	}
	switch head := strings.Join(lead, " "); {
	case head == "" && shape.Kind == syntax.Empty && shape.Family == syntax.Statements:
		return body
	case head == "":
		return indent + body
	case shape.Number.Form != syntax.Missing:
		return fm.numbered(head, body, shape, indent)
	case shape.Kind == syntax.Declaration:
		return indent + head + " " + body
	default:
		return withLead(indent, head) + body
	}
}

func (fm *formatter) numbered(head, body string, shape *syntax.Shape, indent string) string {
	switch {
	case shape.Separator == '~':
		return indent + head + body
	case fm.inColumns(shape):
		return indent + padded(head, fm.number+1) + body
	}
	return indent + head + " " + body
}

func width(text string) int { return utf8.RuneCountInString(text) }

func padded(text string, to int) string { return text + strings.Repeat(" ", max(to-width(text), 1)) }

// alignComments gives the comments of consecutive lines one column.
func alignComments(lines []formatted) {
	for start := 0; start < len(lines); start++ {
		end, column := start, 0
		for ; end < len(lines) && lines[end].comment != ""; end++ {
			column = max(column, width(lines[end].code)+2)
		}
		for ; start < end; start++ {
			lines[start].code = padded(lines[start].code, column)
		}
	}
}
