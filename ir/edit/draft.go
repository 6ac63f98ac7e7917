package edit

import (
	"cmp"
	"slices"
	"strings"

	"quad/internal/message"
	"quad/internal/width"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/bind"
	"quad/ir/format"
	"quad/ir/namer"
	"quad/ir/parse"
	"quad/ir/print"
	"quad/ir/syntax"
	"quad/ir/text"
)

// A draft is a file being rewritten: a plan for each procedure that changes, and the lines that are added besides.
type draft struct {
	*bind.Binding
	file    *syntax.File
	printer *print.Printer
	plans   []*plan // by procedure; nil for one that stays
	added   []row   // directives and declarations
	refusal message.Text

	byPosition bool // other programs read the numbers as positions, so they stay in order
	shifted    bool // some line comes or goes
	explicit   bool // structured markers become ordinary jumps

	names      *namer.Namer
	usualStem  string          // of temporaries, in the first procedure that has some
	arrays     map[string]bool // the shared arrays that a procedure may not have mentioned before
	directives map[string]bool
}

func newDraft(f *syntax.File) *draft {
	b := f.Binding()
	return &draft{
		Binding: b, file: f, printer: f.Printer(), plans: make([]*plan, len(b.Units)), arrays: map[string]bool{}, directives: map[string]bool{},
		byPosition: b.Positional || b.Numbered && f.Family() != parse.Statements,
	}
}

func (d *draft) refuse(why message.Text) {
	if d.refusal.Empty() {
		d.refusal = why
	}
}

// A slot orders the rows of the result: those above a line of the file, the line itself, and those below it.
type slot int32

func above(line int) slot { return slot(3 * line) }
func at(line int) slot    { return slot(3*line + 1) }
func below(line int) slot { return slot(3*line + 2) }

func (s slot) line() int   { return int(s / 3) }
func (s slot) isOwn() bool { return s%3 == 1 }

// A row is a line of the result.
type row struct {
	slot    slot
	landing int32 // the new statement that it has, or that control reaches from it
	source  int32 // the line of the file that it is, even if it moves; or -1
	old     int32 // its position, in a file without numbers; or -1
	isStmt  bool
	gone    bool // at most its comment stays
	*change      // nil for a line that stays as it is
}

// A change is how a row differs from its source.
type change struct {
	text   string // all of the line, but for what the other fields alter
	number string // that it is to have, if it has one
	like   string // the number after which a new row's is made
	jumps  []*jump
	drop   []string // the labels that it loses
	lead   string   // a label that joins it
	inline bool     // it is a label that would rather share the line of a statement
	named  bool     // a jump names it by its number
	silent bool     // its comment has moved
}

func (d *draft) text(r *row) string {
	if r.change != nil {
		return r.text
	}
	return d.Line(int(r.source))
}

func (d *draft) alter(r *row) *change {
	if r.change == nil {
		r.change = &change{text: d.Line(int(r.source))}
	}
	return r.change
}

// form gives what a row says, and a way to spell its parts.
func (d *draft) form(r *row) (*parse.Form, func(*ast.Part) string) {
	if r.source >= 0 && (r.change == nil || r.text == d.Line(int(r.source))) {
		form, refs := d.At(int(r.source))
		return form, func(p *ast.Part) string { return d.Spelling(p, refs) }
	}
	line := d.Read(d.text(r))
	return line.Form, func(p *ast.Part) string {
		if !p.InLine() {
			return p.Fixed
		}
		return line.Tokens[p.Token].Text
	}
}

// render gives the text of a row, and reports whether anything is left of it.
func (d *draft) render(r *row) (rendered string, stays bool) {
	if r.change == nil && !r.gone {
		return d.Line(int(r.source)), true
	}
	if r.gone && (!r.slot.isOwn() || r.change != nil && r.silent) {
		return "", false
	}
	if !r.gone && r.number == "" && r.jumps == nil && r.drop == nil && r.lead == "" {
		return r.text, true
	}
	line := d.Read(d.text(r))
	if r.gone {
		return line.Indent().Of(line.Text) + line.Untagged().Of(line.Text), !line.Untagged().Empty()
	}
	var splices []print.Splice
	if r.number != "" && line.Number.Kind != ast.Absent {
		splices = append(splices, renumbered(line, r.number))
	}
	for _, j := range r.jumps {
		if target := &line.Stmts[j.part].Target; line.Tokens[target.Token].Text != j.name() {
			splices = append(splices, d.printer.Retarget(line, target, j.name()))
		}
	}
	return print.Spliced(line.Text, append(splices, d.relabelled(r, line)...)...), true
}

// renumbered gives the splice that changes a statement's number, which keeps the zeros that lead it.
func renumbered(line *parse.Line, number string) print.Splice {
	old := line.Tokens[line.Number.Token]
	written := strings.TrimSuffix(old.Of(line.Text), ".")
	switch {
	case old.Text == number:
		return print.Splice{Span: text.Span{Start: old.Start, End: old.Start}}
	case len(written) > 1 && written[0] == '0':
		number = strings.Repeat("0", max(len(written)-len(number), 0)) + number
	}
	return print.Splice{Span: text.Span{Start: old.Start, End: old.Start + len(written)}, Text: number}
}

// relabelled gives the splices that take labels off a line, or put one on it.
func (d *draft) relabelled(r *row, line *parse.Line) (splices []print.Splice) {
	if d.hasLabelColumn(r) && (len(line.Labels) == 0 || line.Labels[0].Token >= line.Body.From) {
		if r.lead == "" && (len(line.Labels) == 0 || !slices.Contains(r.drop, line.Tokens[line.Labels[0].Token].Text)) {
			return nil
		}
		return []print.Splice{labelling(line, strings.TrimSuffix(r.lead, ":"))}
	}
	left := len(line.Labels)
	for _, label := range line.Labels {
		if slices.Contains(r.drop, line.Tokens[label.Token].Text) {
			span := line.Span(label.Run)
			span.End = len(line.Text) - len(strings.TrimLeft(line.Text[span.End:], " \t"))
			splices, left = append(splices, print.Splice{Span: span}), left-1
		}
	}
	if len(splices) == 1 && left == 0 && line.Labels[0].Run.To == line.NumberRun.From && line.Labels[0].Run.To == 1 { // a column of blocks keeps its width
		splices[0].Text = width.Pad("", width.Of(splices[0].Of(line.Text)))
	}
	if left == 0 && (splices != nil || r.lead != "") && line.Number.Kind == ast.Absent && !line.Body.Empty() {
		indent := line.Indent().Of(line.Text)
		if splices != nil {
			indent = d.indentNear(int(r.source))
		}
		return []print.Splice{{Span: text.Span{Start: line.Indent().Start, End: line.Span(line.Body).Start}, Text: format.WithLead(indent, r.lead)}}
	}
	return splices
}

func (d *draft) hasLabelColumn(r *row) bool {
	form, _ := d.form(r)
	return form.Row != nil && (form.Row.Label != nil || d.Choices.Labelled)
}

// labelling gives the splice that fills a row's column of labels.
func labelling(line *parse.Line, label string) print.Splice {
	if at, has := line.LabelCell(); has {
		return print.Splice{Span: at, Text: label}
	}
	indent := line.Indent()
	if line.Row == nil || line.Row.Separator != ' ' || line.Number.Kind != ast.Absent {
		label += ":"
	}
	return print.Splice{Span: indent, Text: format.WithLead(indent.Of(line.Text), label)}
}

// indentNear gives the indentation of the nearest statement to a line that has no label on its own.
func (d *draft) indentNear(line int) string {
	proc, own, _ := d.UnitAt(line)
	u := &d.Units[proc]
	for _, step := range [...]int{0, 1, -1, 2, -2, 3, -3} {
		if s := int(u.StmtFrom(own)) + step; s >= 0 && s < len(u.Proc.Quads) {
			near := u.LineOf(int(u.Origins[s].Line))
			if form, _ := d.At(near); len(form.Labels) == 0 && form.Stmts[0].Kind != ast.Close && form.Stmts[0].Kind != ast.Catch {
				return indentOf(d.Line(near))
			}
		}
	}
	if d.Dialect.Value(".labels") == "attached" {
		return "\t"
	}
	if read := d.Read(d.Line(line)); len(read.Labels) > 0 && read.Number.Kind == ast.Absent && !read.Body.Empty() {
		return width.Pad("", width.Of(read.Text[read.Indent().Start:read.Span(read.Body).Start]))
	}
	return ""
}

func indentOf(line string) string {
	line = strings.TrimPrefix(line, text.ByteOrderMark)
	return line[:len(line)-len(strings.TrimLeft(line, " \t\u00a0\u3000"))]
}

// rows lists those of all plans in the order of the result; without all, only those that differ from the file.
func (d *draft) rows(all bool) (rows []*row) {
	for i := range d.added {
		rows = append(rows, &d.added[i])
	}
	for _, p := range d.plans {
		for i := 0; p != nil && i < len(p.rows); i++ {
			if r := &p.rows[i]; (all || r.change != nil || r.gone) && (r.slot.isOwn() || !r.gone) {
				rows = append(rows, r)
			}
		}
	}
	bySlot := func(a, b *row) int { return int(a.slot - b.slot) }
	if !slices.IsSortedFunc(rows, bySlot) {
		slices.SortStableFunc(rows, bySlot)
	}
	return rows
}

// edits gives one edit for each run of changed lines.
func (d *draft) edits() (edits []syntax.TextEdit) {
	var lines []string
	var run text.Lines // that they replace
	flush := func() {
		for len(lines) > 0 && run.Len() > 0 && lines[0] == d.Line(run.From)+d.lineEnd(run.From) {
			lines, run.From = lines[1:], run.From+1
		}
		for len(lines) > 0 && run.Len() > 0 && lines[len(lines)-1] == d.Line(run.To-1)+d.lineEnd(run.To-1) {
			lines, run.To = lines[:len(lines)-1], run.To-1
		}
		if len(lines) > 0 || run.Len() > 0 {
			edits = append(edits, d.replaceLines(run, strings.Join(lines, "")))
		}
		lines = nil
	}
	for _, r := range d.rows(false) {
		rendered, stays := d.render(r)
		line, end := (r.slot + 1).line(), d.Newline()
		if r.slot.isOwn() && stays && rendered == d.Line(line) {
			continue
		}
		if line != run.To {
			flush()
			run = text.Lines{From: line, To: line}
		}
		if r.slot.isOwn() {
			run.To, end = line+1, d.lineEnd(line)
		}
		if stays {
			lines = append(lines, d.withoutDivisor(rendered, r)+end)
		}
	}
	flush()
	return edits
}

func (d *draft) lineEnd(line int) string { return cmp.Or(d.LineEnd(line), d.Newline()) }

// withoutDivisor moves the comment of "x = a // b" to a line above, where b could be taken for a divisor.
func (d *draft) withoutDivisor(rendered string, r *row) string {
	if !r.isStmt || r.gone || !strings.Contains(rendered, "//") {
		return rendered
	}
	line := d.Read(rendered)
	if line.Divisor.Kind == ast.Absent || line.Assign.Empty() || !line.Terms[0].Args[1].IsOperand() {
		return rendered
	}
	word := line.Tokens[line.Divisor.Token].Text
	proc, _, _ := d.UnitAt(r.slot.line())
	if d.Units[proc].Var(word) == ir.NoVar && d.Units[0].Var(word) == ir.NoVar && word[len(word)-1] > '9' {
		return rendered
	}
	comment := line.Comment()
	return line.Indent().Of(rendered) + comment.Of(rendered) + d.Newline() + strings.TrimRight(rendered[:comment.Start], " \t")
}

// replaceLines puts whole lines of text in the stead of a run.
// A byte order mark stays first, and a file that has no final line end gets none.
func (d *draft) replaceLines(run text.Lines, lines string) syntax.TextEdit {
	edit := syntax.TextEdit{Range: syntax.Range{Start: syntax.Pos{Line: run.From}, End: syntax.Pos{Line: run.To}}, Text: lines}
	if strings.HasPrefix(d.Line(0), text.ByteOrderMark) {
		edit.Text = strings.ReplaceAll(lines, text.ByteOrderMark, "")
		for _, pos := range []*syntax.Pos{&edit.Range.Start, &edit.Range.End} {
			if pos.Line == 0 {
				pos.Col = len(text.ByteOrderMark)
			}
		}
	}
	if run.To < d.LineCount() {
		return edit
	}
	endOf := func(line int) syntax.Pos { return syntax.Pos{Line: line, Col: len(d.Line(line))} }
	edit.Range.End, edit.Text = endOf(run.To-1), strings.TrimRight(edit.Text, "\r\n")
	if run.From > 0 && (run.Len() == 0 || lines == "") {
		edit.Range.Start = endOf(run.From - 1)
	}
	if run.Len() == 0 {
		edit.Text = d.Newline() + edit.Text
	}
	return edit
}
