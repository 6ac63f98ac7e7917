package syntax

import (
	"slices"
	"strings"
)

// The limits of one line.
const (
	maxLineBytes = 64 << 10
	maxBrackets  = 256
)

const byteOrderMark = "\ufeff"

// A reader takes lines apart, one at a time and each without regard to the others. It is used again and again,
// so that reading a line allocates nothing.
type reader struct {
	cursor
	Shape
	rows      *rowTable
	bodyStart int
	separator byte // the one that followed the statement's number

	probing, probeFailed bool // see [reader.cellIs]
}

// classesOf gives all the classes of byte that a line has.
func classesOf(line string) (seen uint8) {
	for i := range len(line) {
		seen |= classes[line[i]]
	}
	return seen
}

// read fills the shape from a line that has the seen classes of byte.
func (r *reader) read(line string, seen uint8) {
	labels, list, keywords, cells := r.Labels[:0], r.List[:0], r.Keywords[:0], r.Cells[:0]
	r.Shape = Shape{}
	r.Labels, r.List, r.Keywords, r.Cells = labels, list, keywords, cells
	r.text, r.origin, r.separator = line, nil, 0
	if refusal := pastLimit(line, seen); refusal != "" {
		r.Kind, r.Body = Broken, Span{0, len(line)}
		r.flaw = flaw{Span: r.Body, message: refusal}
		return
	}
	if seen&wideByte != 0 {
		r.text, r.origin = fold(line)
	}
	r.end = len(r.text)
	r.advance(0)
	if r.Indent = r.span(0, r.at); strings.HasPrefix(line, byteOrderMark) {
		r.Indent.Start = len(byteOrderMark)
	}
	start := r.at
	if seen&commentByte != 0 {
		r.cutComment()
	}
	r.end = r.trimmed(r.at, r.end)
	if !r.done() && !r.decoration() && !r.directive() && (seen&(arrowByte|wideByte) == 0 || !r.node()) {
		r.leaveListBrackets()
		r.number()
		r.labels()
		r.bodyStart = r.at
		r.Body = r.span(r.at, r.end)
		if !r.done() {
			r.body()
		}
		if r.flaw.message != "" || r.Kind == Word {
			r.reconsider(start)
		}
	}
}

func pastLimit(line string, seen uint8) (refusal string) {
	if len(line) > maxLineBytes {
		return "this line is longer than 64 KB, the limit"
	}
	if seen&bracketByte == 0 || len(line) <= maxBrackets {
		return ""
	}
	depth := 0
	for c := (cursor{text: line, end: len(line)}); !c.done() && !strings.HasPrefix(c.rest(), "//"); c.at++ {
		switch b := c.peek(); {
		case b == '"':
			c.at = max(c.at, c.stringEnd(c.at)-1)
		case b == ')' || b == ']' || b == '}':
			depth--
		case classes[b]&bracketByte != 0:
			if depth++; depth > maxBrackets {
				return "brackets are nested more than 256 deep, the limit"
			}
		}
	}
	return ""
}

// decoration reads a rule, the fence of a Markdown block, or the bracket around a list of tuples.
func (r *reader) decoration() bool {
	if first := r.peek(); inName(first) && first != '_' || first == '(' {
		return false
	}
	text := r.rest()
	ruled := len(text) >= 3 && strings.Trim(text, "-=_*+|:~ \t") == "" && (text[0] == '|' || text[1] == text[2] || text[0] == text[1])
	blankRow := strings.Trim(text, ",| \t") == ""
	if !ruled && !blankRow && text != "[" && text != "]" && !strings.HasPrefix(text, "```") {
		return false
	}
	r.Kind, r.Body = Decoration, r.span(r.at, r.end)
	return true
}

// directive reads the name of a directive. What follows is read with the file's other directives.
func (r *reader) directive() bool {
	if r.peek() != '.' || r.nameEnd(r.at) <= r.at+1 {
		return false
	}
	end := r.nameEnd(r.at)
	if r.byteAt(end) == '-' {
		end = r.nameEnd(end + 1)
	}
	if next := r.byteAt(r.skip(end, blankByte)); (next == ':' || next == '=' || next == '<' || next == '[') && directiveNamed(r.text[r.at:end]) == nil {
		return false // a label or a variable such as .L1
	}
	r.Kind, r.Body = Directive, r.span(r.at, r.end)
	r.part(&r.Parts[Name], Plain, end)
	return true
}

// node reads a line of a sketch.
func (r *reader) node() bool {
	end := r.skip(r.at, nameByte|digitByte)
	if arrow := r.skip(end, blankByte); end == r.at || r.byteAt(arrow) != '-' || r.byteAt(arrow+1) != '>' {
		return false
	}
	r.Kind, r.Body = Node, r.span(r.at, r.end)
	r.part(&r.Parts[Name], Plain, end)
	r.Operator = r.span(r.at, r.at+2)
	for r.advance(r.at + 2); !r.done(); r.take(',') {
		if end = r.skip(r.at, nameByte|digitByte); end == r.at {
			return !r.expected("the name of a node")
		}
		r.part(r.listed(), Plain, end)
	}
	return true
}

// listed adds a part to the list.
func (r *reader) listed() *Part {
	r.List = append(r.List, Declared{})
	return &r.List[len(r.List)-1].Part
}

// numeral takes digits and their primes.
func (r *reader) numeral(p *Part) bool {
	digits := r.skip(r.at, digitByte)
	end := digits
	for r.byteAt(end) == '\'' {
		end++
	}
	if digits == r.at {
		return false
	}
	zeros := 0
	for r.at+zeros+1 < digits && r.text[r.at+zeros] == '0' {
		zeros++
	}
	r.part(p, Numeral, end)
	p.Text = p.Text[zeros:]
	return true
}

// number reads the statement's number, in any of (3) [3] #3 3) 3. 3: 3, 3~ 3 --> 3-( and 3.
func (r *reader) number() {
	start := r.at
	if first := r.peek(); !isDigit(first) && first != '(' && first != '[' && first != '#' {
		return
	}
	r.take('#')
	bracketed := r.take('(') || r.take('[')
	ok := r.numeral(&r.Number)
	touches := r.at == r.taken
	switch next := r.peek(); {
	case !ok:
	case bracketed:
		ok = r.take(')') || r.take(']')
		if ok && r.peek() == ':' && r.byteAt(r.at+1) != '=' {
			r.take(':')
		}
	case next == ')' || next == '.' && touches && !isDigit(r.byteAt(r.at+1)), next == ':' && (touches || r.byteAt(r.at+1) != '='):
		r.take(next)
	case r.takeText("-->") || r.takeText("=>"):
	case next == '-' && r.byteAt(r.skip(r.at+1, blankByte)) == '(' && r.text[r.end-1] == ')' && strings.Count(r.rest(), ",") == 3:
		r.take(next)
	case next == ',' || (next == '~' || next == ';') && touches || next == '|' && strings.Count(r.rest(), "|") > 2:
		r.take(next)
		r.separator = next
	default:
		ok = !touches || next == '(' || next == 0
	}
	if !ok {
		r.at, r.Number = start, Part{}
		return
	}
	r.Number.Span = r.since(start)
}

// labels reads any number of "L:".
func (r *reader) labels() {
	for {
		start, end := r.at, r.nameEnd(r.at)
		colon := r.skip(end, blankByte)
		if end == start || r.byteAt(colon) != ':' || r.byteAt(colon+1) == '=' {
			return
		}
		var label Part
		r.part(&label, Plain, end)
		r.take(':')
		label.Span = r.since(start)
		r.Labels = append(r.Labels, label)
	}
}

// body reads what follows the number and the labels. A row has the last word, since j= a b 5 starts like an assignment.
func (r *reader) body() {
	switch {
	case !r.assignment() && !r.worded():
		if r.row(); r.Kind == Broken {
			r.flagTest()
		}
	case r.flaw.message != "" || r.rows.teaches(r):
		infix := r.Shape
		infix.Keywords, infix.List = slices.Clone(r.Keywords), slices.Clone(r.List)
		r.restart()
		if r.row(); r.flaw.message != "" && r.flaw.cause < chained || r.Kind == Word {
			r.Shape = infix
		}
	}
}

// restart forgets what was read of the body.
func (r *reader) restart() {
	r.Meaning, r.Parts, r.flaw = Meaning{}, [roles]Part{}, flaw{}
	r.Assign, r.Operator = Span{}, Span{}
	r.List, r.Keywords = r.List[:0], r.Keywords[:0]
	r.at = r.bodyStart
}

// fail records the first flaw of the line, and gives false. A header stays one, so that its procedure holds together.
func (r *reader) fail(at Span, why cause, message string) bool {
	if r.probing {
		r.probeFailed = true
		return false
	}
	if r.flaw.message == "" {
		r.flaw = flaw{at, message, why}
	}
	if r.Kind != Header || r.Row != nil {
		r.Meaning = Meaning{Kind: Broken}
	}
	return false
}

// expected fails at what comes next.
func (r *reader) expected(what string) bool {
	if r.probing {
		return r.fail(Span{}, malformed, "")
	}
	if r.done() {
		from := max(r.trimmed(0, r.end)-1, 0)
		for from > 0 && inName(r.text[from]) && inName(r.text[from-1]) {
			from--
		}
		return r.fail(r.span(from, r.end), malformed, "expected "+what+" after "+quote(r.text[from:r.end]))
	}
	end := max(r.skip(r.at, nameByte|digitByte), r.at+1)
	found := quote(r.text[r.at:end])
	if r.peek() == strange {
		found = "a character that has no meaning here"
	}
	for r.origin != nil && r.origin[end] == r.origin[r.at] {
		end++
	}
	return r.fail(r.span(r.at, min(end, len(r.text))), malformed, "expected "+what+", found "+found)
}

// finish checks that nothing is left of the line.
func (r *reader) finish() bool {
	switch start := r.at; {
	case r.done():
		return true
	case r.peek() == ';' || r.startsNumber():
		return r.fail(r.span(start, r.end), tooMuch, "a line holds one statement, and here another begins")
	}
	return r.expected("the end of the statement")
}

// startsNumber reports whether a statement's number in brackets is next, with more after it.
func (r *reader) startsNumber() bool {
	probe := r.cursor
	defer func() { r.cursor = probe }()
	r.take('(')
	return r.numeral(new(Part)) && (r.take(')') || r.take(':')) && !r.done()
}

// quote shows a piece of the user's text in a message.
func quote(text string) string {
	const most = 40
	if len(text) > most {
		text = text[:most] + "…"
	}
	return "'" + strings.ToValidUTF8(strings.Map(func(c rune) rune { return max(c, ' ') }, text), "") + "'"
}
