package edit

import (
	"cmp"
	"slices"
	"strings"

	"quad/ir"
	"quad/ir/syntax"
)

// sheet is a file being rewritten. It holds a row only for the lines that a change comes near.
type sheet struct {
	file    *syntax.File
	program *ir.Program
	style   syntax.Style
	newline string
	pen     *syntax.Pen
	scanner *syntax.Scanner
	rows    []*row // by line
	spare   []row
	splices []syntax.Splice

	byPosition bool // other programs read the numbers as positions, so they stay in order
	hasMarkers bool
	shifted    bool    // some line came or went
	exits      []*plan // those whose exit gets its number once the rows have theirs
	dropped    map[int]bool

	names    *namer
	fileStem string          // of the names of temporaries
	arrays   map[string]bool // the shared arrays that a procedure may not have mentioned before

	pins       int // the lines that were added to keep how the file is read
	directives map[string]bool
}

// row is a line of the result: one of the file, or a fresh one that hangs above or below such a line.
type row struct {
	source       int // the line that it is, or that gives it its margins
	above, below []*row
	before       *row // for a label taken off a statement's line, the row that it hangs above
	kind         syntax.Kind
	marker       syntax.Marker
	fresh, moved bool
	gone         bool // at most its comment stays
	left         bool // it has moved, and its comment with it
	stripped     bool // it has lost a label
	opened       bool // it loses the brace that closes it
	counts       bool // it has a position, where jumps name rows by that

	number string
	labels []string // those that it still has
	lead   string   // a label that has joined it
	indent string   // of a fresh or a stripped row
	text   string   // all of it, for a row that is not made from its source
	inline bool     // it is a label that would rather share the line of a statement

	plan  *plan
	quad  *ir.Quad // what it is to say, if not what its source says
	model ir.Stmt  // the statement whose wording it follows, or Nowhere
	jump  *jump

	isQuad             bool
	landing            *row // the statement, or the exit, that control reaches from here
	labelled, numbered *row // of a landing: rows that have a name for it
	named              bool // a jump names it by its number
}

func (sh *sheet) hasComment(r *row) bool {
	_, shape := sh.read(r.source)
	return !r.fresh && !r.left && !shape.Comment.Empty()
}

func (sh *sheet) isComment(r *row) bool {
	return r.kind == syntax.Empty && r.number == "" && len(r.labels) == 0 && sh.hasComment(r)
}

func (r *row) isHeading() bool {
	return r.kind == syntax.Header || r.kind == syntax.Prologue || r.kind == syntax.Formal || r.kind == syntax.Open
}

func newSheet(f *syntax.File) *sheet {
	style := f.Style()
	return &sheet{
		file: f, program: f.Program(), style: style, pen: f.Pen(), scanner: f.Scanner(), rows: make([]*row, f.LineCount()),
		byPosition: style.Positional || style.Numbered && style.Family != syntax.Statements,
		hasMarkers: hasMarkers(f),
		newline:    cmp.Or(f.LineEnd(0), "\n"), dropped: map[int]bool{}, arrays: map[string]bool{}, directives: map[string]bool{},
	}
}

func (sh *sheet) newRow(r row) *row {
	if len(sh.spare) == cap(sh.spare) {
		sh.spare = make([]row, 0, min(2*cap(sh.spare)+8, 1024))
	}
	sh.spare = append(sh.spare, r)
	return &sh.spare[len(sh.spare)-1]
}

// read takes a line apart. The shape is good until the next call.
func (sh *sheet) read(line int) (string, *syntax.Shape) {
	text := sh.file.Line(line)
	return text, sh.scanner.Scan(text)
}

// row gives the row of a line of the file.
func (sh *sheet) row(line int) *row {
	if sh.rows[line] == nil {
		sh.rows[line] = sh.newRow(sh.describe(line))
	}
	return sh.rows[line]
}

func (sh *sheet) describe(line int) row {
	o := sh.file.Outline(line)
	r := row{source: line, kind: o.Kind, marker: o.Marker, number: o.Number, labels: o.Labels, counts: o.HasPosition}
	switch {
	case sh.file.IsText(line):
		return row{source: line, kind: syntax.Prose}
	case sh.style.NJU && o.Flags.Has(syntax.MayReceive):
		r.kind = syntax.Formal
	}
	return r
}

// withHung gives the row of a line and those that hang on it, in order, without those that are gone.
func (sh *sheet) withHung(line int) []*row {
	r := sh.row(line)
	return slices.DeleteFunc(slices.Concat(r.above, []*row{r}, r.below), func(r *row) bool { return r.gone })
}

// edits gives one edit for each run of changed lines.
func (sh *sheet) edits() []syntax.TextEdit {
	var edits []syntax.TextEdit
	var text strings.Builder
	start := -1
	flush := func(end int) {
		if start >= 0 {
			edits = append(edits, sh.replaceLines(start, end, text.String()))
			start = -1
			text.Reset()
		}
	}
	put := func(line int, rows []*row) {
		for _, r := range rows {
			if !r.gone {
				if start < 0 {
					start = line
				}
				text.WriteString(sh.render(r))
				text.WriteString(sh.newline)
			}
		}
	}
	for line, r := range sh.rows {
		if r == nil {
			flush(line)
			continue
		}
		put(line, r.above)
		rendered := sh.render(r)
		switch stays := !r.gone || rendered != ""; {
		case stays && rendered == sh.file.Line(line):
			flush(line)
		case start < 0:
			start = line
			fallthrough
		default:
			if stays {
				text.WriteString(rendered)
				text.WriteString(cmp.Or(sh.file.LineEnd(line), sh.newline))
			}
		}
		put(line+1, r.below)
	}
	flush(len(sh.rows))
	return edits
}

// replaceLines puts whole lines of text in the stead of the lines from start up to end.
// A byte order mark stays first, and a file that has no final line end gets none.
func (sh *sheet) replaceLines(start, end int, text string) syntax.TextEdit {
	f := sh.file
	edit := syntax.TextEdit{Range: syntax.Range{Start: syntax.Pos{Line: start}, End: syntax.Pos{Line: end}}, Text: text}
	if strings.HasPrefix(f.Line(0), byteOrderMark) {
		edit.Text = strings.ReplaceAll(text, byteOrderMark, "")
		for _, pos := range []*syntax.Pos{&edit.Range.Start, &edit.Range.End} {
			if pos.Line == 0 {
				pos.Col = len(byteOrderMark)
			}
		}
	}
	if end < f.LineCount() {
		return edit
	}
	endOf := func(line int) syntax.Pos { return syntax.Pos{Line: line, Col: len(f.Line(line))} }
	edit.Range.End = endOf(end - 1)
	edit.Text = strings.TrimRight(edit.Text, "\r\n")
	if start > 0 && (start == end || text == "") {
		edit.Range.Start = endOf(start - 1)
	}
	if start == end {
		edit.Text = sh.newline + edit.Text
	}
	return edit
}

const byteOrderMark = "\uFEFF"
