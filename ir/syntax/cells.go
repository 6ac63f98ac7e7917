package syntax

import "strings"

// splitCells cuts the body into an operator and its fields, and settles the family and the separator.
func (r *reader) splitCells() bool {
	from, to := r.at, r.end
	if closer := closers[r.peek()]; closer != 0 && !r.startsWithOperator() {
		if r.text[to-1] == ',' { // an element of a printed list
			to = r.trimmed(from, to-1)
		}
		if to-from < 2 || r.text[to-1] != closer {
			r.at = r.end
			return r.expected(quote(string(closer)))
		}
		r.Family, from, to = Tuples, r.skip(from+1, blankByte), to-1
	} else if end := r.nameEnd(from); end > from && r.byteAt(r.skip(end, blankByte)) == '(' && r.text[to-1] == ')' {
		r.addCell(from, end) // incr(x, y)
		from, to = r.skip(end, blankByte)+1, to-1
		r.separator = ','
	} else if r.peek() == '|' && strings.Count(r.rest(), "|") > 3 {
		if r.separator, from = '|', from+1; r.text[to-1] == '|' {
			to--
		}
	}
	r.Separator = r.separatorOf(from, to)
	if r.Separator == ' ' || r.Separator == '\t' {
		r.splitAtBlanks(from, to)
	} else {
		r.splitAtSeparators(from, to)
	}
	if r.Family == Tuples && len(r.Cells) == 4 && r.Cells[0].to-r.Cells[0].from >= len("op=+") {
		r.dropKeys()
	}
	r.unwrapCells()
	if len(r.Cells) == 0 || r.Cells[0].from == r.Cells[0].to {
		return r.fail(r.Body, malformed, "expected an operator at the start of the row")
	}
	if r.rows.columns.notes > 0 {
		r.dropNotes()
	}
	r.markBlanks()
	return true
}

// leaveListBrackets leaves out the [ before the first row of a printed list, and the ] after its last.
func (r *reader) leaveListBrackets() {
	if next := r.byteAt(r.at + 1); r.peek() == '[' && (next == '[' || next == '(') && !strings.HasPrefix(r.rest(), "[[]") {
		r.at++
	}
	if row := r.rest(); closers[row[0]] != 0 && (strings.HasSuffix(row, ")]") || strings.HasSuffix(row, "]]")) &&
		strings.Count(row, "[") < strings.Count(row, "]") {
		r.end--
	}
}

var closers = [256]byte{'(': ')', '[': ']', '{': '}', '<': '>'}

// startsWithOperator reports whether the bracket that is next belongs to an operator such as []= or <=.
func (r *reader) startsWithOperator() bool {
	return strings.HasPrefix(r.rest(), "[]") || r.peek() == '<' && r.text[r.end-1] != '>'
}

// cellEnd gives the first separator, or with orBlank the first blank, that is outside strings and brackets.
func (r *reader) cellEnd(i, to int, separator byte, orBlank bool) int {
	for depth := 0; i < to; i++ {
		switch c := r.text[i]; {
		case inName(c):
		case depth <= 0 && (c == separator || orBlank && isBlank(c)):
			if c != '|' || i == 0 || r.text[i-1] != '\\' { // Markdown's \|
				return i
			}
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case r.opensString(i):
			i = min(max(i, r.stringEnd(i)-1), to-1)
		}
	}
	return to
}

func (r *reader) separatorOf(from, to int) byte {
	if r.separator != 0 {
		return r.separator
	}
	if strings.IndexByte(r.text[from:to], ',') >= 0 && r.cellEnd(from, to, ',', false) < to {
		return ','
	}
	for _, separator := range [...]string{"|", "~", ";"} { // the first byte may be an operator
		if from < to && strings.Count(r.text[from+1:to], separator) >= r.leastSeparators(separator) && r.cellEnd(from+1, to, separator[0], false) < to {
			return separator[0]
		}
	}
	if strings.Contains(r.text[from:to], "\t") {
		return '\t'
	}
	return ' '
}

// leastSeparators is three, less the closing semicolon of a row whose last cell is empty.
func (r *reader) leastSeparators(separator string) int {
	if separator == ";" && !r.Semicolon.Empty() {
		return 2
	}
	return 3
}

func (r *reader) addCell(from, to int) {
	from = min(r.skip(from, blankByte), to)
	to = r.trimmed(from, to)
	r.Cells = append(r.Cells, Cell{Span: r.span(from, to), from: from, to: to})
}

func (r *reader) splitAtBlanks(from, to int) {
	if word, _, tabbed := strings.Cut(r.text[from:to], "\t"); tabbed && strings.Contains(word, " ") && r.rowsOf(strings.TrimSpace(word)) != nil {
		r.addCell(from, from+len(word)) // JUMP FALSE
		from = r.skip(from+len(word), blankByte)
	}
	for from < to {
		end := r.cellEnd(from, to, ' ', true)
		r.addCell(from, end)
		from = r.skip(end, blankByte)
	}
}

func (r *reader) splitAtSeparators(from, to int) {
	if len(r.Cells) == 0 {
		// A blank ends the operator of "jg a, b, L", but not that of "(JUMP FALSE, t, _, L)".
		from = min(r.skip(from, blankByte), to)
		word, cell := r.cellEnd(from, to, r.Separator, true), r.trimmed(from, r.cellEnd(from, to, r.Separator, false))
		if r.Separator == ',' && word < cell && !r.isKey(from, word) && r.rowsOf(r.text[from:cell]) == nil {
			r.addCell(from, word)
			from = word
		} else if r.Family == Statements {
			r.Family = Table
		}
	}
	for {
		end := r.cellEnd(from, to, r.Separator, false)
		if r.addCell(from, end); end == to {
			return
		}
		from = end + 1
	}
}

// unwrapCells takes off the quotes of a row printed as a list of strings, and the number that is a row's first cell.
func (r *reader) unwrapCells() {
	if len(r.Cells) == 0 {
		return
	}
	if mark := r.byteAt(r.Cells[0].from); mark == '"' || mark == '\'' || mark == '`' {
		for i := range r.Cells {
			if c := &r.Cells[i]; c.to-c.from >= 2 && (r.text[c.from] == mark || r.text[c.from] == '"' && mark == '\'') && r.text[c.to-1] == r.text[c.from] {
				c.from, c.to = c.from+1, c.to-1
			}
		}
	}
	if len(r.Cells) > 1 && r.Number.Form == Missing && (isDigit(r.byteAt(r.Cells[0].from)) || r.byteAt(r.Cells[0].from) == '(') {
		var number Part
		if r.cellIs(r.Cells[0], func() bool { return r.target(&number) && number.Form == Numeral }) {
			r.Number, r.Cells = number, r.Cells[:copy(r.Cells, r.Cells[1:])]
		}
	}
}

// cellIs reports whether read takes the whole of a cell. It leaves no flaw behind.
func (r *reader) cellIs(c Cell, read func() bool) bool {
	at, end := r.at, r.end
	r.at, r.end, r.probing, r.probeFailed = c.from, c.to, true, false
	ok := c.from < c.to && read() && r.done() && !r.probeFailed
	r.at, r.end, r.probing = at, end, false
	return ok
}

// markBlanks finds the fillers. A lone - or NULL is one only in a full row: "return - x" and "param NULL" have none.
func (r *reader) markBlanks() {
	full := r.Family != Statements || len(r.Cells) >= 4 && r.Separator != ','
	for i := 1; i < len(r.Cells); i++ {
		c := &r.Cells[i]
		text := r.text[c.from:c.to]
		switch {
		case text == "" || text == " " || text[0] == '_' && strings.Trim(text, "_") == "":
			c.Blank = true
		case full && len(text) <= len("(null)") && !isDigit(text[len(text)-1]):
			switch string(r.lower(text)) {
			case "-", "--", "---", "/", `\_`, "$", "n/a", "null", "(null)", "none", "nil", "goto":
				c.Blank = true
			}
		}
		if c.Blank && r.Family == Statements && len(r.Cells) >= 4 {
			r.Family = Table
		}
	}
	if r.Family == Statements && (r.Separator == '\t' || r.Separator == ' ' && len(r.Cells) >= 4 || !inName(r.text[r.Cells[0].from])) {
		r.Family = Table
	}
}
