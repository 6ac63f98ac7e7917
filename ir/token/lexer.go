package token

import (
	"slices"
	"strings"
	"unicode/utf8"

	"quad/ir/text"
)

// MaxLineBytes is the limit of a line's length.
const MaxLineBytes = 64 << 10

// The classes of byte.
const (
	blankByte = 1 << iota
	digitByte
	letterByte // it may stand anywhere in a name
	wideByte   // above ASCII or an escape: the line needs folding
)

var classes = func() (table [256]uint8) {
	for class, members := range map[uint8]string{
		blankByte:  " \t\v\f\x1a",
		digitByte:  "0123456789",
		letterByte: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$@.",
		wideByte:   "\x1b",
	} {
		for _, c := range []byte(members) {
			table[c] = class
		}
	}
	for c := utf8.RuneSelf; c < len(table); c++ {
		table[c] = letterByte | wideByte
	}
	return table
}()

func isDigit(c byte) bool { return classes[c]&digitByte != 0 }

// InName reports whether a byte of a line with plain spellings may be part of a name.
func InName(c byte) bool { return classes[c]&(letterByte|digitByte) != 0 }

func primeMayFollow(c byte) bool { return InName(c) || c == '\'' }

// skip gives the end of the run of bytes of some classes that starts at i.
func skip(line string, i int, class uint8) int {
	for i < len(line) && classes[line[i]]&class != 0 {
		i++
	}
	return i
}

// Rules are what a dialect says about tokens.
type Rules struct {
	Comments        []string // the marks that start a comment
	Prefixes        []string // what may start a name besides a letter: "%", or "Res " with its blank
	PlainApostrophe bool     // it is a sign, and encloses nothing
}

// Lexer cuts one line after another. It uses its memory again, so what it gives is good until the next line.
type Lexer struct {
	*Rules
	Tokens  []Token
	Comment text.Span

	line     string
	cellMark byte // the quote around the cells of this row, if it has one
	named    bool // the line has had a name
	assigns  bool // and after it an assignment sign, so that % and ^ between operands are operators
}

// Lex cuts a line. The tokens lack their Word, but for signs.
func (l *Lexer) Lex(line string) {
	l.Tokens, l.Comment, l.line, l.cellMark, l.named, l.assigns = l.Tokens[:0], text.Span{}, line, 0, false, false
	if len(line) > MaxLineBytes {
		l.add(TooLong, Space, 0, len(line))
		return
	}
	var seen uint8
	for i := range len(line) {
		seen |= classes[line[i]]
	}
	if seen&wideByte == 0 {
		l.cut(0, len(line), true)
		return
	}
	var origin []int32
	l.line, origin = fold(line)
	l.cut(0, len(l.line), true)
	for i := range l.Tokens {
		t := &l.Tokens[i]
		for origin[t.End] == origin[t.End-1] { // it ends within the spelling of one character
			t.End++
		}
		t.Start, t.End = int(origin[t.Start]), int(origin[t.End])
	}
	l.Comment = text.Span{Start: int(origin[l.Comment.Start]), End: int(origin[l.Comment.End])}
}

func (l *Lexer) add(kind Kind, gap Gap, start, end int) *Token {
	l.Tokens = append(l.Tokens, Token{})
	t := &l.Tokens[len(l.Tokens)-1] // filled in place, since to copy one that was just made stalls the processor
	t.Kind, t.Gap, t.Start, t.End, t.Text = kind, gap, start, end, l.line[start:end]
	return t
}

// cut adds the tokens of a stretch of the line, which is the whole or the inside of a quoted cell.
func (l *Lexer) cut(at, end int, whole bool) {
	line := l.line[:end]
	for {
		gap, start := Touches, at
		for ; at < end && classes[line[at]]&blankByte != 0; at++ {
			gap = max(gap, Space)
			if line[at] == '\t' {
				gap = Tab
			}
		}
		if at == end {
			return
		}
		if len(l.Tokens) == 0 {
			gap = Space
		} else if line[at] == ';' && at-start > 1 {
			gap = Tab
		}
		switch c := line[at]; {
		case isDigit(c) || c == '.' && at+1 < end && isDigit(line[at+1]):
			at = l.number(line, at, gap)
		case classes[c]&letterByte != 0:
			at = l.name(line, at, at, gap)
		case l.prefixesName(line, at):
			at = l.name(line, at, at+1, gap)
		case whole && l.opensComment(at):
			l.comment(at)
			return
		case c == '"' || c == '\'' && !l.PlainApostrophe && (at == 0 || !primeMayFollow(line[at-1])) || c == '`' && !strings.Contains(line, "```"):
			at = l.quoted(line, at, gap, whole)
		case c < ' ' || c == 0x7f:
			at = l.add(Strange, gap, at, at+1).End
		default:
			l.assigns = l.assigns || l.named && (c == '=' || c == '<')
			l.add(Sign, gap, at, at+1).Word = line[at : at+1]
			at++
		}
	}
}

func (l *Lexer) name(line string, start, at int, gap Gap) (end int) {
	end = skip(line, at, letterByte|digitByte)
	for _, prefix := range l.Prefixes {
		if prefix == "@" { // it starts a name, and so ends the one before: call@f
			end = start + 1 + strings.IndexByte(line[start+1:end]+"@", '@')
		}
		if len(prefix) == end-start+1 && len(prefix) > 1 && strings.HasPrefix(line[start:], prefix) {
			end = max(end, skip(line, end+1, digitByte))
			end = len(strings.TrimRight(line[:end], " "))
		}
	}
	if line[start] == '_' && strings.Trim(line[start:end], "_") == "" {
		return l.add(Blank, gap, start, end).End
	}
	l.named = true
	return l.add(Name, gap, start, end).End
}

// prefixesName reports whether the sign at a place is the start of a name such as %1, and no operator.
func (l *Lexer) prefixesName(line string, at int) bool {
	c := line[at]
	if at+1 == len(line) || !InName(line[at+1]) || c == '^' && !isDigit(line[at+1]) || !slices.Contains(l.Prefixes, line[at:at+1]) {
		return false
	}
	if len(l.Tokens) == 0 {
		return true
	}
	last := &l.Tokens[len(l.Tokens)-1]
	afterOperand := last.Kind != Sign || last.Is(")") || last.Is("]")
	spelledSo := l.Tokens[0].Kind == Name && l.Tokens[0].Text[0] == c
	return c == '#' || !afterOperand || last.End < at && (!l.assigns || spelledSo)
}

func (l *Lexer) number(line string, start int, gap Gap) (end int) {
	digits := skip(line, start, digitByte)
	end = skip(line, digits, letterByte|digitByte)
	kind := Number
	switch {
	case end == digits:
		kind = Integer
		for end < len(line) && line[end] == '\'' && line[end] != l.cellMark && !l.PlainApostrophe {
			kind, end = Primed, end+1
		}
		if kind == Primed && len(l.Tokens) == 0 && strings.HasPrefix(line[end:], ".") {
			kind, end = Dotted, end+1
		}
	case line[digits] == '.' && (end == digits+1 || len(l.Tokens) == 0 && !isDigit(line[digits+1])):
		kind, end = Dotted, digits+1
	case line[end-1]|' ' == 'e' && end < len(line) && (line[end] == '-' || line[end] == '+') && !strings.ContainsAny(line[start:end], "xX"):
		end = skip(line, end+1, letterByte|digitByte)
	}
	t := l.add(kind, gap, start, end)
	if kind == Number {
		if _, _, ok := Value(t.Text); !ok {
			t.Kind = Malformed
		}
		return end
	}
	for len(t.Text) > 1 && t.Text[0] == '0' && isDigit(t.Text[1]) {
		t.Text = t.Text[1:]
	}
	if kind == Dotted {
		t.Text = t.Text[:len(t.Text)-1]
	}
	return end
}

// quoted adds a string or, where the row's first cell is in quotes, the tokens of a cell.
func (l *Lexer) quoted(line string, start int, gap Gap, whole bool) (end int) {
	mark := line[start]
	if inner, doubled := strings.CutPrefix(line[start:], `""`); doubled && inner != "" && InName(inner[0]) && strings.Contains(inner, `""`) {
		inner, _, _ = strings.Cut(inner, `""`) // as CSV writes a string
		t := l.add(String, gap, start, start+len(inner)+len(`""""`))
		t.Text = unescape.Replace(inner)
		return t.End
	}
	for end = start + 1; end < len(line) && line[end] != mark; end++ {
		if line[end] == '\\' {
			end++
		}
	}
	if end >= len(line) {
		return l.add(Unclosed, gap, start, len(line)).End
	}
	if whole && l.cellMark == 0 && !l.named && l.atFirstCell() {
		l.cellMark = mark
	}
	content := line[start+1 : end]
	if whole && (mark == l.cellMark || mark == '"' && l.cellMark == '\'') && !strings.HasPrefix(content, `\"`) {
		l.add(Quote, gap, start, start+1)
		l.assigns = false
		l.cut(start+1, end, false)
		return l.add(Quote, Touches, end, end+1).End
	}
	t := l.add(String, gap, start, end+1)
	t.Text = unescape.Replace(content)
	if whole && l.cellMark == mark {
		t.Text = unescape.Replace(strings.Trim(t.Text, `"`))
	}
	if mark == '\'' && utf8.RuneCountInString(t.Text) == 1 {
		t.Kind = Char
	}
	return t.End
}

// atFirstCell reports whether all so far may be a row's number and its opening bracket.
func (l *Lexer) atFirstCell() bool {
	return !slices.ContainsFunc(l.Tokens, func(t Token) bool {
		return t.Kind > Dotted && (t.Kind != Sign || !strings.ContainsAny(t.Word, "([{):,|#") && !strings.Contains(l.line, "-->"))
	})
}

func (l *Lexer) opensComment(at int) bool {
	rest := l.line[at:]
	if rest[0] == ';' && len(l.Tokens) == 0 && len(strings.TrimSpace(rest)) > 1 && classes[rest[1]]&blankByte != 0 {
		return true
	}
	for _, mark := range l.Comments {
		switch {
		case rest[0] != mark[0] || !strings.HasPrefix(rest, mark):
		case mark == "#":
			return !startsNumber(rest[1:]) && (len(l.Tokens) == 0 || !strings.HasPrefix(rest, "#,"))
		case mark == "/*":
			return strings.Index(rest[2:], "*/") == len(strings.TrimSpace(rest))-4 && len(strings.TrimSpace(rest)) >= 4
		default:
			return mark != "//" || !l.divides(rest[2:])
		}
	}
	return false
}

func startsNumber(text string) bool {
	text = strings.TrimPrefix(strings.TrimLeft(text[:min(len(text), 3)], "+-"), ".")
	return text != "" && isDigit(text[0])
}

// divides reports whether a // is the operator of a row, as in (//, a, b, t1) or 5: // a b t1.
func (l *Lexer) divides(rest string) bool {
	if l.named || !l.atFirstCell() {
		return false
	}
	fields := strings.FieldsFunc(rest, func(c rune) bool { return strings.ContainsRune(" \t,)|~", c) })
	if len(fields) != 3 {
		return false
	}
	bracketed := len(l.Tokens) > 0 && l.Tokens[len(l.Tokens)-1].Is("(")
	return bracketed || strings.HasPrefix(strings.TrimSpace(rest), ",") || (len(l.Tokens) > 0 || rest[0] == '\t') && IsTemporary(fields[2])
}

// comment notes the comment that starts at a place, and adds a token for it if it may be something else.
func (l *Lexer) comment(at int) {
	l.Comment = text.Span{Start: at, End: len(l.line)}
	if l.line[at] == '#' && !l.assigns {
		l.add(Hash, Space, at, at+1)
	}
	word, slashed := strings.CutPrefix(l.line[at:], "//")
	word = strings.TrimRight(strings.TrimSpace(word), "; ")
	if slashed && l.assigns && word != "" && skip(strings.TrimPrefix(word, "-"), 0, letterByte|digitByte) == len(strings.TrimPrefix(word, "-")) {
		l.add(Divisor, Space, at, len(l.line)).Text = word
	}
}
