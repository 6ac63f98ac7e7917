package token

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// strange stands in a folded line for a character that is neither a letter nor a look-alike.
const strange = '\x01'

// lookAlikes are the characters that come with text pasted from slides, besides the full-width ones.
var lookAlikes = map[rune]string{
	'−': "-", '–': "-", '—': "-", '‐': "-", '‑': "-", '―': "-", '─': "-", '║': "|", '┃': "|", '═': "=", '│': "|", '×': "*", '∗': "*", '÷': "/", '∕': "/",
	'≤': "<=", '≥': ">=", '⩽': "<=", '⩾': ">=", '≦': "<=", '≧': ">=", '≠': "!=", '←': "<-", '⟵': "<-", '→': "->", '⟶': "->",
	'↑': "**", '…': "...", '⇒': "=>", '≔': ":=", '∶': ":", '¬': "!", '∧': "&&", '∨': "||", '、': ",", '。': ".", '【': "[", '】': "]",
	'‘': "'", '’': "'", '′': "'", '´': "'", '″': "''", '“': `"`, '”': `"`,
	'\ufeff': " ", '\u200b': " ", '\u200e': " ", '\u200f': " ", '\u2060': " ",
}

// colourLength measures the terminal's colour code that starts a text. A dump that was meant for the screen has some.
func colourLength(text string) int {
	rest, opens := strings.CutPrefix(text, "\x1b[")
	rest, closes := strings.CutPrefix(strings.TrimLeft(rest, "0123456789;"), "m")
	if !opens || !closes {
		return 0
	}
	return len(text) - len(rest)
}

// fold spells a line's look-alikes plainly, so that every other byte above ASCII belongs to a name or a string.
// origin gives, for each byte of the result and for its end, the place in the line.
func fold(line string) (folded string, origin []int32) {
	out := make([]byte, 0, len(line))
	origin = make([]int32, 0, len(line)+1)
	var open quotes // of the string that is open
	escaped := false
	colourEnd := 0
	for at, c := range line {
		if c == '\x1b' && open.closers == "" {
			colourEnd = at + colourLength(line[at:])
		}
		_, size := utf8.DecodeRuneInString(line[at:])
		plain := line[at : at+size]
		switch {
		case at < colourEnd:
			plain = ""
		case c > unicode.MaxLatin1 && at < 32 && strings.ContainsRune("•◦▪●‣", c) && strings.TrimLeft(line[:at], " \t\ufeff") == "": // a slide's bullet
			plain = " "
		case open.closers != "":
			if !escaped && strings.ContainsRune(open.closers, c) {
				plain, open = open.plain, quotes{}
			}
		case opensQuotes(c, out, line[at+size:]):
			open = quotesOf[c]
			plain = open.plain
		case c >= utf8.RuneSelf:
			plain = plainSpelling(c, plain)
		}
		escaped = c == '\\' && !escaped
		out = append(out, plain...)
		for range len(plain) {
			origin = append(origin, int32(at))
		}
	}
	return string(out), append(origin, int32(len(line)))
}

// quotes is a way to enclose a string: its plain spelling, and the characters that end it.
type quotes struct{ plain, closers string }

var quotesOf = map[rune]quotes{'"': {`"`, `"`}, '“': {`"`, `”"`}, '\'': {"'", "'"}, '‘': {"'", "’'"}}

// opensQuotes reports whether c starts a string, between a folded line so far and the rest. A prime does not.
func opensQuotes(c rune, before []byte, rest string) bool {
	q, ok := quotesOf[c]
	if !ok || q.plain != "'" {
		return ok
	}
	return (len(before) == 0 || !primeMayFollow(before[len(before)-1])) && strings.ContainsAny(rest, q.closers)
}

func plainSpelling(c rune, written string) string {
	const fullWidthShift = '！' - '!'
	switch plain, ok := lookAlikes[c]; {
	case ok:
		return plain
	case unicode.IsDigit(c): // every script has its ten in a row
		zero := c
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return string('0' + (c-zero)%10)
	case circled(c) > 0:
		return "(" + strconv.Itoa(circled(c)) + ")"
	case '！' <= c && c <= '～':
		return string(c - fullWidthShift)
	case unicode.IsSpace(c):
		return " "
	case unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark):
		return written
	case '─' <= c && c <= '╿': // the corners and crossings of a drawn table
		return "+"
	}
	return string(strange)
}

// circled gives the number of ①, ⑴ or ⒈, and 0 for any other character.
func circled(c rune) int {
	switch {
	case '①' <= c && c <= '⒛':
		return int(c-'①')%20 + 1
	case '㉑' <= c && c <= '㉟':
		return int(c-'㉑') + 21
	}
	return 0
}

// Plain spells the look-alikes in a text plainly.
func Plain(text string) string {
	folded, _ := fold(text)
	return folded
}
