package syntax

import (
	"strconv"
	"strings"
)

// longestPasted is the most bytes that one of several statements on a line is taken to have.
const longestPasted = 160

// pasted cuts a line into the statements that were pasted onto it, and gives nil unless it is just that.
// Slides also come with all the numbers first, and then all the statements.
func (r *reader) pasted(line string) []string {
	text := line[r.Indent.End:max(r.Body.End, r.Semicolon.End)]
	probe := &reader{rows: r.rows}
	var numbers, statements []string
	for {
		if probe.read(text, classesOf(text)); probe.Number.Form == Missing || probe.Number.Start > 0 {
			break
		}
		numbers, text = append(numbers, text[:probe.Number.End]), strings.TrimSpace(text[probe.Number.End:])
	}
	numbered := len(numbers) == 1
	if numbered {
		text, numbers = line[r.Indent.End:max(r.Body.End, r.Semicolon.End)], nil
	}
	for text != "" {
		end := probe.firstStatement(text, numbered)
		if end == 0 {
			return nil
		}
		statements, text = append(statements, strings.TrimSpace(text[:end])), strings.TrimSpace(text[end:])
	}
	if len(statements) < 2 || numbers != nil && len(numbers) != len(statements) {
		return nil
	}
	for i, number := range numbers {
		statements[i] = number + " " + statements[i]
	}
	return statements
}

// firstStatement gives the end of the statement that starts a text: before the next number if the statements
// are numbered, and else as late as can be.
func (r *reader) firstStatement(text string, numbered bool) (end int) {
	for i := 1; i <= min(len(text), longestPasted); i++ {
		if i < len(text) && (isBlank(text[i-1]) || !isBlank(text[i]) && text[i-1] != ';' && text[i] != '(' && !strings.HasPrefix(text[i:], "\u00a0")) {
			continue
		}
		r.read(text[:i], classesOf(text[:i]))
		if r.Kind != Statement || r.Op.IsJump() && r.Parts[Target].Form == Missing {
			continue
		}
		end = i
		next := text[i:min(len(text), i+longestPasted)]
		if r.read(next, classesOf(next)); text[i-1] == ';' || numbered && r.Number.Form != Missing {
			break
		}
	}
	return end
}

// splitFixes offers to write a line as several.
func (f *File) splitFixes(line int, r *reader) []Fix {
	text := f.line(line)
	if statements := r.pasted(text); statements != nil {
		whole := Span{r.Indent.End, max(r.Body.End, r.Semicolon.End)}
		edit := TextEdit{whole.On(line), strings.Join(statements, f.usualLineEnd()+r.Indent.Of(text))}
		return []Fix{{Title: "Split into one statement a line", Edits: []TextEdit{edit}}}
	}
	if statements := f.flatten(text, r); len(statements) > 1 {
		return []Fix{{Title: "Split into quadruples", Edits: f.spread(line, r, statements)}}
	}
	return nil
}

// spread puts several statements in the stead of a line's body. The first keeps the number and the labels, so jumps
// still reach it; the others get primes. Where jumps name rows by position, those past the line are moved along.
func (f *File) spread(line int, r *reader, statements []string) []TextEdit {
	text := f.line(line)
	lead, numbers := r.Indent.Of(text), f.primes(r.Number.Text)
	if len(r.Labels) > 0 {
		lead += strings.Repeat(" ", len([]rune(text[r.Indent.End:r.Body.Start])))
	}
	body := statements[0]
	for _, statement := range statements[1:] {
		if n := r.Number; n.Form != Missing {
			lead = text[r.Indent.Start:n.Core.Start] + numbers() + text[n.Core.End:n.End] + " "
		}
		body += r.Semicolon.Of(text) + f.usualLineEnd() + lead + statement
	}
	if !f.Style().Positional {
		return []TextEdit{{r.Body.On(line), body}}
	}
	var edits []TextEdit
	row := f.Style().First
	for p := range f.pieces(lines{f.bound().code.from, line}) {
		row += p.rowCount()
	}
	for other := range f.lineCount() {
		if other == line {
			edits = append(edits, TextEdit{r.Body.On(line), shiftTargets(f, body, row, len(statements)-1)})
		} else if old := f.line(other); !f.IsText(other) {
			if shifted := shiftTargets(f, old, row, len(statements)-1); shifted != old {
				edits = append(edits, TextEdit{Span{0, len(old)}.On(other), shifted})
			}
		}
	}
	return edits
}

// shiftTargets adds to each number past row that a jump in some lines names.
func shiftTargets(f *File, text string, row, by int) string {
	lines := strings.Split(text, f.usualLineEnd())
	for i, line := range lines {
		target := f.ShapeOf(line).Parts[Target]
		if n, err := strconv.Atoi(target.Text); err == nil && n > row {
			lines[i] = line[:target.Core.Start] + strconv.Itoa(n+by) + line[target.Core.End:]
		}
	}
	return strings.Join(lines, f.usualLineEnd())
}

// primes gives, one after another, the numbers with more primes than one that no statement has.
func (f *File) primes(number string) func() string {
	taken := map[string]bool{}
	for _, c := range f.chunks {
		for _, it := range c.items {
			if number != "" && it.c.form() == Numeral && strings.HasSuffix(f.names[it.c.index()], "'") {
				taken[f.names[it.c.index()]] = true
			}
		}
	}
	return func() string {
		for number += "'"; taken[number]; {
			number += "'"
		}
		return number
	}
}

// temporaries gives, one after another, names like the file's temporaries that stand nowhere in its text.
func (f *File) temporaries() func() string {
	stem, highest := "t", 0
	text, _ := fold(f.Text())
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c < 0x80 && !inName(byte(c)) }) {
		if IsTemporary(word) {
			stem = strings.TrimRight(word, "0123456789")
			n, _ := strconv.ParseInt(word[len(stem):], 10, 32)
			highest = max(highest, int(n))
		}
	}
	return func() string {
		highest++
		return stem + strconv.Itoa(highest)
	}
}

// flatten gives the quadruples that do what a line with whole expressions says, or nil if it says something else.
func (f *File) flatten(line string, r *reader) []string {
	if r.Family == Tuples || r.Body.Empty() || r.text == "" {
		return nil
	}
	x := flattener{reader: f.settings.rows.read(line), fresh: f.temporaries(), assign: " = "}
	for _, example := range f.Examples() {
		if shape := f.Shape(example); !shape.Assign.Empty() {
			x.assign = " " + shape.Assign.Of(f.line(example)) + " "
			break
		}
	}
	if !r.Assign.Empty() {
		x.assign = r.Assign.Of(line)
		if isBlank(line[r.Assign.Start-1]) {
			x.assign = " " + x.assign + " "
		}
	}
	x.restart()
	x.probing, x.probeFailed = true, false
	if x.statement(); x.probeFailed || !x.done() {
		return nil
	}
	for _, statement := range x.out {
		if shape := f.ShapeOf(statement); shape.Kind != Statement && shape.Kind != Declaration {
			return nil
		}
	}
	return x.out
}
