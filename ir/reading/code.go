package reading

import (
	"slices"
	"strings"

	"quad/ir"
	"quad/ir/ast"
	"quad/ir/parse"
	"quad/ir/scan"
	"quad/ir/text"
	"quad/ir/token"
)

// looks is what the lines of one chunk show of the text around the code. It rests on no choice.
type looks struct {
	marks  []mark
	labels []scan.Ref
	hashes []hashed

	startedAbove, started bool // the code, before the chunk and by its end
}

// A mark is a line that may be text, or that says where text starts or ends.
type mark struct {
	line int // in its chunk, and once they are gathered in the file
	look look
	form *parse.Form
}

// looksOf looks at a chunk, above which the code may have started.
func (r *Reading) looksOf(chunk int, started bool) *looks {
	b, c := r.Blocks[chunk], parse.Choices{}
	if known, ok := b.Looks.Load().(*looks); ok && known.startedAbove == started {
		return known
	}
	found := &looks{startedAbove: started}
	for i := range r.Chunks[chunk].Len() {
		shape := b.Shape(i)
		form := r.plainForms[shape]
		for j := range form.Labels {
			found.labels = append(found.labels, b.Refs(i)[form.Labels[j].Slot])
		}
		if len(form.Stmts) > 0 && form.Stmts[0].Kind == ast.Quad && !form.Hashed && form.Flaw == nil && started {
			continue // as most lines do
		}
		if line := r.Chunks[chunk].Line(i); (form.Hashed || form.Flaw != nil) && strings.Contains(line, "#") {
			if h, is := hashedIn(i, line, form); is {
				found.hashes = append(found.hashes, h)
			}
		}
		kind := ast.Quad
		if len(form.Stmts) > 0 {
			s := &form.Stmts[0]
			kind = s.Kind
			if (kind == ast.Labelled || kind == ast.Word) && s.Name.InLine() {
				found.labels = append(found.labels, b.Refs(i)[s.Name.Slot])
			}
		}
		switch line := r.Chunks[chunk].Line(i); {
		case kind == ast.Aside || kind == ast.Above || kind == ast.Below:
			found.marks = append(found.marks, mark{i, mistyped, form})
		case !started && form.Flaw == nil && form.Number.Kind == ast.Absent && isTitleCase(line):
			found.marks = append(found.marks, mark{i, prose, form})
		case form.Hashed && isHeaderRow(line) && (len(form.Stmts) > 0 || columnsOf(line) != ""): // else it is safer to take it for a comment
			found.marks = append(found.marks, mark{i, headerRow, form})
		case kind == ast.Broken || kind == ast.Word || len(form.Stmts) == 0 && len(form.Labels) == 1 && form.Number.Kind == ast.Absent && !isUsualLabel(line):
			found.marks = append(found.marks, mark{i, r.lookOf(r.Parser.Read(line, &c)), form})
		default:
			started = started || len(form.Stmts) > 0 && kind != ast.Decoration
		}
	}
	found.started = started
	b.Looks.Store(found)
	return found
}

// isUsualLabel spares the many labels such as L12: a closer look.
func isUsualLabel(line string) bool {
	end := strings.IndexByte(line, ':')
	return end > 0 && token.IsWhole(line[end-1:end])
}

// findCode leaves out the titles, the trailers, the tables and all above the first header row.
func (r *Reading) findCode() {
	r.plainForms = r.Forms
	if r.Choices != (parse.Choices{}) {
		r.plainForms = r.formsUnder(&parse.Choices{})
	}
	var marks []mark
	r.looks = make([]*looks, len(r.Blocks))
	for chunk := range r.Blocks {
		r.looks[chunk] = r.looksOf(chunk, chunk > 0 && r.looks[chunk-1].started)
		for _, m := range r.looks[chunk].marks {
			m.line += r.Document.First(chunk)
			if !r.isLabel(m) {
				marks = append(marks, m)
			}
		}
	}
	r.marks = marks
	whole := text.Lines{To: r.LineCount()}
	for _, m := range slices.Backward(marks) {
		switch {
		case m.look == headerRow:
			r.header, whole.From = m.line, m.line+1
		case m.is(ast.Below):
			whole.To = m.line
		}
	}
	if i := slices.IndexFunc(marks, func(m mark) bool { return m.is(ast.Above) }); i >= 0 {
		whole.From = max(whole.From, marks[i].line+1)
	}
	list := r.firstLine([]text.Lines{{To: whole.From}}, func(shape int) bool {
		form := r.plainForms[shape]
		return r.Dialect.Triples && form != nil && len(form.Stmts) > 0 && form.Stmts[0].Kind == ast.Perform
	})
	if list >= 0 { // the order of indirect triples may stand above their table
		whole.From = list
	}
	whole.To = max(whole.From, whole.To)
	r.Code = r.sections(whole, true)
	if !slices.ContainsFunc(r.Code, r.hasCode) {
		r.Code = r.sections(whole, false)
	}
	if slices.ContainsFunc(r.Code, r.hasCode) { // where there is only prose, nothing makes a title of it
		r.trim()
	}
}

func (m *mark) is(kind ast.Kind) bool { return len(m.form.Stmts) > 0 && m.form.Stmts[0].Kind == kind }

// isLabel reports whether a line that looks like a title is a label or a procedure, since some jump or call names it.
func (r *Reading) isLabel(m mark) bool {
	if m.look == mistyped || m.form.Flaw != nil || m.look == headerRow {
		return false
	}
	_, own := r.At(m.line)
	if r.named == nil {
		r.named = map[scan.Ref]bool{}
		for l := range r.Lines(text.Lines{To: r.LineCount()}) {
			for _, s := range r.plainForms[l.Shape].Stmts {
				s.Parts(func(p *ast.Part) {
					if (s.Kind == ast.Node || s.Kind == ast.Quad && (p == &s.Target || p == &s.Name)) && p.InLine() {
						r.named[l.Refs[p.Slot]] = true
					}
				})
			}
		}
	}
	return slices.ContainsFunc(own, func(name scan.Ref) bool { return r.named[name] || ir.IsBlockName(r.Names[name].Text) })
}

// isSound reports whether a line reads as code beyond doubt.
func (r *Reading) isSound(line int) bool {
	form, _ := r.At(line)
	if _, marked := r.markAt(line); marked || form.Flaw != nil {
		return false
	}
	return len(form.Labels) > 0 || len(form.Stmts) > 0 && form.Stmts[0].Kind != ast.Decoration
}

func (r *Reading) markAt(line int) (m mark, found bool) {
	i, found := slices.BinarySearchFunc(r.marks, line, func(m mark, line int) int { return m.line - line })
	if found {
		m = r.marks[i]
	}
	return m, found
}

// hasCode reports whether some line of a run is code, or may be.
func (r *Reading) hasCode(run text.Lines) bool {
	for line := run.From; line < run.To; line++ {
		if m, marked := r.markAt(line); marked && m.look == mistyped || r.isSound(line) {
			return true
		}
	}
	return false
}

// sections cuts out what a pattern says is text and, with headings, what stands under the heading of another text.
func (r *Reading) sections(whole text.Lines, headings bool) (code []text.Lines) {
	from := whole.From
	for i, m := range r.marks {
		var end int
		switch {
		case m.line < from || m.line >= whole.To:
			continue
		case m.is(ast.Aside):
			end = r.closer(m, whole.To)
		case m.look == codeHeading && len(code) == 0 && r.isPreamble(text.Lines{From: from, To: m.line}):
			from = m.line
			continue
		case m.look == headerRow && !strings.ContainsAny(string(columnRoles(r.Line(m.line))), "rt") && strings.ContainsAny(string(columnRoles(r.Line(r.header))), "rt"):
			end = whole.To // the triples, after the quadruples
		case m.look == headerRow:
			end = m.line + 1
		case headings && (m.look == table || m.look == listing):
			end = r.sectionEnd(i, whole.To)
		default:
			continue
		}
		code, from = append(code, text.Lines{From: from, To: m.line}), end
	}
	return slices.DeleteFunc(append(code, text.Lines{From: from, To: whole.To}), func(run text.Lines) bool { return run.Len() <= 0 })
}

// closer gives the line after the one that closes an aside.
func (r *Reading) closer(m mark, limit int) int {
	for line := m.line + 1; line < limit; line++ {
		if strings.TrimSpace(r.Line(line)) == m.form.Stmts[0].Name.Fixed {
			return line + 1
		}
	}
	return m.line // it is not closed, so it stays in the code, as an error
}

// isPreamble reports whether what stands above a heading is mostly no code, such as notes or the source program.
func (r *Reading) isPreamble(run text.Lines) bool {
	sound, other := 0, 0
	for line := run.From; line < run.To && sound < sampled; line++ {
		if r.isSound(line) {
			sound++
		} else if _, marked := r.markAt(line); marked {
			other++
		}
	}
	return other > 1 && other > sound
}

// sectionEnd gives the next heading of code; or, after a table, that of a listing or the first of some statements in a row.
func (r *Reading) sectionEnd(heading, limit int) int {
	if next := slices.IndexFunc(r.marks[heading:], func(m mark) bool {
		return m.look == codeHeading || m.look == listing && r.marks[heading].look == table
	}); next > 0 {
		limit = min(limit, r.marks[heading+next].line)
	}
	const inARow = 3
	start, statements := limit, 0
	for line := r.marks[heading].line + 1; line < limit && r.marks[heading].look == table; line++ {
		form, _ := r.At(line)
		switch {
		case r.isSound(line):
			start = min(start, line)
			if len(form.Stmts) > 0 && form.Stmts[0].Kind == ast.Quad {
				statements++
				if form.Stmts[0].Op != ir.Copy && (form.Row == nil || len(form.Row.Cells) <= 2) { // no table has such a row
					return start
				}
			}
		case len(form.Stmts) > 0:
			start, statements = limit, 0
		}
		if statements == inARow {
			return start
		}
	}
	return limit
}

// trim moves the ends of each run of code past the prose around it.
func (r *Reading) trim() {
	r.Code = slices.DeleteFunc(r.Code, func(run text.Lines) bool { return !r.hasCode(run) && r.isText(run) })
	for i := range r.Code {
		run := &r.Code[i]
		end := func(line, step int) (lastText int) {
			lastText = line - step
			for sure := true; run.Has(line) && !r.isSound(line); line += step {
				m, marked := r.markAt(line)
				if marked && m.look != mistyped && (sure || m.look > prose) {
					lastText = line
				}
				sure = sure && (!marked || m.look != mistyped)
			}
			return lastText
		}
		run.From = end(run.From, 1) + 1
		run.To = max(end(run.To-1, -1), run.From)
	}
}

func (r *Reading) isText(run text.Lines) bool {
	return slices.ContainsFunc(r.marks, func(m mark) bool { return run.Has(m.line) })
}

// Texts lists the runs of lines that are no code.
func (r *Reading) Texts() (texts []text.Lines) {
	from := 0
	for _, run := range append(slices.Clip(r.Code), text.Lines{From: r.LineCount()}) {
		if from < run.From {
			texts = append(texts, text.Lines{From: from, To: run.From})
		}
		from = run.To
	}
	return texts
}

// IsCode reports whether a line lies in the code.
func (r *Reading) IsCode(line int) bool {
	i, _ := slices.BinarySearchFunc(r.Code, line+1, func(run text.Lines, after int) int { return run.To - after })
	return i < len(r.Code) && r.Code[i].Has(line)
}

// IsProse reports whether a line that cannot be read is more like a sentence than a statement.
func (r *Reading) IsProse(line int) bool {
	m, marked := r.markAt(line)
	return marked && m.look != mistyped
}

// IsHeaderRow reports whether a line names the columns of a table.
func (r *Reading) IsHeaderRow(line int) bool {
	m, _ := r.markAt(line)
	return m.look == headerRow
}
