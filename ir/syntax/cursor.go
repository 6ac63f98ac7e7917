package syntax

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"quad/ir"
)

// The classes of byte.
const (
	blankByte = 1 << iota
	digitByte
	nameByte    // it may stand anywhere in a name
	commentByte // it may start a comment or hide one
	wideByte    // above ASCII or an escape: the line needs folding
	bracketByte
	arrowByte
	lineEndByte
)

var classes = func() (table [256]uint8) {
	for class, members := range map[uint8]string{
		blankByte:   " \t\v\f\x1a",
		digitByte:   "0123456789",
		nameByte:    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$@.",
		commentByte: "/#;",
		bracketByte: "([{",
		arrowByte:   ">",
		lineEndByte: "\r\n",
		wideByte:    "\x1b",
	} {
		for _, c := range []byte(members) {
			table[c] = class
		}
	}
	for c := utf8.RuneSelf; c < len(table); c++ {
		table[c] = nameByte | wideByte
	}
	return table
}()

func isBlank(c byte) bool { return classes[c]&blankByte != 0 }
func isDigit(c byte) bool { return classes[c]&digitByte != 0 }
func inName(c byte) bool  { return classes[c]&(nameByte|digitByte) != 0 }

// A cursor walks over a stretch of a folded line. Each method that takes something also skips the blanks after it.
type cursor struct {
	text    string
	origin  []int32 // see [fold]; nil where the line needed no folding
	at, end int
	taken   int // where the last thing taken ended
	lowered [24]byte
}

// span gives the place in the line of a stretch of the folded line.
func (c *cursor) span(from, to int) Span {
	if c.origin != nil {
		return Span{int(c.origin[from]), int(c.origin[to])}
	}
	return Span{from, to}
}

// since spans what was taken from a place on.
func (c *cursor) since(from int) Span { return c.span(from, max(from, c.taken)) }

func (c *cursor) done() bool   { return c.at >= c.end }
func (c *cursor) rest() string { return c.text[c.at:c.end] }

// byteAt gives 0 past the end.
func (c *cursor) byteAt(i int) byte {
	if i < c.end {
		return c.text[i]
	}
	return 0
}

func (c *cursor) peek() byte { return c.byteAt(c.at) }

// skip gives the end of the run of bytes of some classes that starts at i.
func (c *cursor) skip(i int, class uint8) int {
	text := c.text[:c.end]
	for i < len(text) && classes[text[i]]&class != 0 {
		i++
	}
	return i
}

// trimmed gives the end of a stretch without its closing blanks.
func (c *cursor) trimmed(from, to int) int {
	for to > from && isBlank(c.text[to-1]) {
		to--
	}
	return to
}

// advance takes everything before i.
func (c *cursor) advance(i int) { c.taken, c.at = i, c.skip(i, blankByte) }

func (c *cursor) take(sign byte) bool {
	if c.peek() != sign {
		return false
	}
	c.advance(c.at + 1)
	return true
}

func (c *cursor) takeText(signs string) bool {
	if !strings.HasPrefix(c.rest(), signs) {
		return false
	}
	c.advance(c.at + len(signs))
	return true
}

// nameEnd gives the end of the name that starts at i, or i. Some compilers start theirs with %.
func (c *cursor) nameEnd(i int) int {
	first := c.byteAt(i)
	if classes[first]&nameByte == 0 && (first != '%' || !inName(c.byteAt(i+1))) || first == '.' && isDigit(c.byteAt(i+1)) {
		return i
	}
	return c.skip(i+1, nameByte|digitByte)
}

// name takes a name, if one is next.
func (c *cursor) name(p *Part) bool {
	end := c.nameEnd(c.at)
	if end == c.at {
		return false
	}
	c.part(p, Plain, end)
	return true
}

// part takes everything before end as a part that is all core.
func (c *cursor) part(p *Part, form Form, end int) {
	p.Span = c.span(c.at, end)
	p.Core, p.Text, p.Form = p.Span, c.text[c.at:end], form
	c.advance(end)
}

// lower gives a word in lower case, for looking up; it lasts until the next call. A long word is no keyword.
func (c *cursor) lower(word string) []byte {
	if len(word) > len(c.lowered) {
		return []byte(strings.ToLower(word))
	}
	for i := range len(word) {
		b := word[i]
		if 'A' <= b && b <= 'Z' {
			b += 'a' - 'A'
		}
		c.lowered[i] = b
	}
	return c.lowered[:len(word)]
}

// word gives the next name in lower case, and does not take it.
func (c *cursor) word() []byte { return c.lower(c.text[c.at:c.nameEnd(c.at)]) }

// numberEnd gives the end of the constant that starts at i, or i.
func (c *cursor) numberEnd(i int) int {
	end := i
	if sign := c.byteAt(end); sign == '-' || sign == '+' {
		end++
	}
	if !isDigit(c.byteAt(end)) && (c.byteAt(end) != '.' || !isDigit(c.byteAt(end+1))) {
		return i
	}
	end = c.skip(end, nameByte|digitByte)
	if sign := c.byteAt(end); c.text[end-1]|' ' == 'e' && (sign == '-' || sign == '+') && !strings.ContainsAny(c.text[i:end], "xX") {
		end = c.skip(end+1, nameByte|digitByte)
	}
	return end
}

// stringEnd gives the end of the string that opens at i, or i where it is not closed.
func (c *cursor) stringEnd(i int) int {
	for j := i + 1; j < c.end; j++ {
		switch c.text[j] {
		case '\\':
			j++
		case c.text[i]:
			return j + 1
		}
	}
	return i
}

// opensString tells a quote from a prime, which follows a name, a number or another prime.
func (c *cursor) opensString(i int) bool {
	return c.text[i] == '"' || c.text[i] == '\'' && (i == 0 || !primeMayFollow(c.text[i-1]))
}

func primeMayFollow(c byte) bool { return inName(c) || c == '\'' }

var escapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, `\n`, "\n", `\r`, "\r", `\t`, "\t")

// constantValue reads the text of a Constant. A whole number past 64 bits is huge, and comes as a real.
func constantValue(text string) (v ir.Value, huge, ok bool) {
	digits := strings.TrimLeft(text, "+-")
	switch {
	case digits[0]|' ' == 't' || digits[0]|' ' == 'f':
		return ir.Bool(digits[0]|' ' == 't'), false, true
	case strings.Contains(text, "_"):
		return v, false, false
	case len(digits) > 1 && digits[1]|' ' == 'x':
		n, err := strconv.ParseInt(text, 0, 64)
		return ir.Int(n), false, err == nil
	}
	whole := isWhole(digits)
	if whole {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return ir.Int(n), false, true
		}
	}
	f, err := strconv.ParseFloat(text, 64)
	return ir.Real(f), whole, err == nil && !math.IsInf(f, 0)
}

// isWhole reports whether the text is digits alone.
func isWhole(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

// IsTemporary reports whether a name is spelled as temporaries are: t, tmp or temp with digits.
func IsTemporary(name string) bool {
	i := 0
	skipPadding := func() {
		for i < len(name) && (name[i] == '_' || name[i] == '$') {
			i++
		}
	}
	if skipPadding(); i == len(name) || name[i]|' ' != 't' {
		return false
	}
	i++
	if rest := name[i:]; len(rest) > 2 && !isDigit(rest[0]) {
		if strings.EqualFold(rest[:2], "mp") {
			i += 2
		} else if strings.EqualFold(rest[:3], "emp") {
			i += 3
		}
	}
	skipPadding()
	return isWhole(name[i:])
}
