package syntax

import "strings"

// splitCells cuts the body into an operator and its fields, and settles the family and the separator.
func (r *reader) splitCells() bool {
	from, to := r.at, r.end
	if closer := closers[r.peek()]; closer != 0 && !r.startsWithIndexOperator() {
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
	r.unwrapCells()
	if len(r.Cells) == 0 || r.Cells[0].from == r.Cells[0].to {
		return r.fail(r.Body, malformed, "expected an operator at the start of the row")
	}
	r.markBlanks()
	return true
}

var closers = [256]byte{'(': ')', '[': ']', '{': '}'}

// startsWithIndexOperator reports whether the bracket that is next belongs to [] or []=.
func (r *reader) startsWithIndexOperator() bool { return strings.HasPrefix(r.rest(), "[]") }

// tokenEnd gives the end of what starts at i and runs to a byte that stops it, outside strings and brackets.
func (r *reader) tokenEnd(i, to int, stops func(byte) bool) int {
	for depth := 0; i < to; i++ {
		switch c := r.text[i]; {
		case r.opensString(i):
			i = min(max(i, r.stringEnd(i)-1), to-1)
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case depth <= 0 && stops(c):
			return i
		}
	}
	return to
}

func (r *reader) separatorOf(from, to int) byte {
	if r.separator != 0 {
		return r.separator
	}
	// The first byte is the operator's, which may itself be | or ~.
	if r.tokenEnd(from, to, func(c byte) bool { return c == ',' }) < to {
		return ','
	}
	for _, separator := range [...]string{"|", "~"} {
		if from < to && strings.Count(r.text[from+1:to], separator) > 2 && r.tokenEnd(from+1, to, func(c byte) bool { return c == separator[0] }) < to {
			return separator[0]
		}
	}
	if strings.Contains(r.text[from:to], "\t") {
		return '\t'
	}
	return ' '
}

func (r *reader) addCell(from, to int) {
	from = min(r.skip(from, blankByte), to)
	to = r.trimmed(from, to)
	r.Cells = append(r.Cells, Cell{Span: r.span(from, to), from: from, to: to})
}

func (r *reader) splitAtBlanks(from, to int) {
	for from < to {
		end := r.tokenEnd(from, to, isBlank)
		r.addCell(from, end)
		from = r.skip(end, blankByte)
	}
}

func (r *reader) splitAtSeparators(from, to int) {
	separates := func(c byte) bool { return c == r.Separator && (c != '|' || r.text[r.at] != '\\') }
	if len(r.Cells) == 0 {
		// A blank ends the operator of "jg a, b, L", but not that of "(JUMP FALSE, t, _, L)".
		from = r.skip(from, blankByte)
		word := r.tokenEnd(from, to, func(c byte) bool { return isBlank(c) || c == ',' })
		next := r.skip(word, blankByte)
		if r.Separator == ',' && word > from && next < to && r.text[next] != ',' && r.rowsOf(r.text[from:r.trimmed(from, r.tokenEnd(from, to, separates))]) == nil {
			r.addCell(from, word)
			from = next
		} else if r.Family == Statements {
			r.Family = Table
		}
	}
	for {
		end := r.tokenEnd(from, to, separates)
		for r.Separator == '|' && end < to && r.text[end-1] == '\\' { // Markdown's \|
			end = r.tokenEnd(end+1, to, separates)
		}
		if r.addCell(from, end); end == to {
			return
		}
		from = end + 1
	}
}

// unwrapCells takes off the number that is a row's first cell, and the quotes of a row printed as a list of strings.
func (r *reader) unwrapCells() {
	if len(r.Cells) > 1 && r.Number.Form == Missing && r.cellIs(r.Cells[0], func() bool { return r.target(&r.Number) && r.Number.Form == Numeral }) {
		r.Cells = r.Cells[:copy(r.Cells, r.Cells[1:])]
	} else if r.Number.Start >= r.Body.Start {
		r.Number = Part{}
	}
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
}

// cellIs reports whether read takes the whole of a cell. It leaves no flaw behind.
func (r *reader) cellIs(c Cell, read func() bool) bool {
	at, end, meaning, flaw := r.at, r.end, r.Meaning, r.flaw
	r.at, r.end, r.flaw.message = c.from, c.to, "probing"
	ok := c.from < c.to && read() && r.done()
	r.at, r.end, r.Meaning, r.flaw = at, end, meaning, flaw
	return ok
}

// markBlanks finds the fillers. A lone - or NULL is one only in a full row: "return - x" and "param NULL" have none.
func (r *reader) markBlanks() {
	full := len(r.Cells) >= 4 || r.Family != Statements
	for i := 1; i < len(r.Cells); i++ {
		c := &r.Cells[i]
		text := r.text[c.from:c.to]
		switch {
		case strings.Trim(text, "_") == "":
			c.Blank = true
		case full && len(text) <= len("(null)"):
			switch string(r.lower(text)) {
			case "-", "--", "---", "/", "null", "(null)", "none", "nil", "goto":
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
