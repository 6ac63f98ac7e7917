// Package token cuts a line into names, numbers, strings and signs. It does not know what any of them means.
package token

import (
	"math"
	"strconv"
	"strings"

	"quad/ir"
	"quad/ir/text"
)

// Kind is what a token is.
type Kind uint8

// The kinds of token. Those up to Divisor have a text of their own, and the others only a spelling.
const (
	Name    Kind = iota
	Integer      // 5
	Primed       // 3', which can only be a statement's number
	Dotted       // 3. is a real, or a statement's number
	Number       // 2.5, 1e-9 or 0x1F
	String       // "text" or 'text'
	Char         // 'a'
	Divisor      // the b of "// b", which is a comment here and a divisor in Python

	Sign      // one character: := is two tokens that touch
	Blank     // _ or ___
	Quote     // around a cell of a row that is printed as a list of strings
	Hash      // stands for a comment that starts with #, which may head a column of numbers
	Malformed // 3y
	Unclosed  // "text
	Strange   // a character that has no meaning
	TooLong   // stands for all of a line that is past the limit
)

// HasText reports whether tokens of the kind differ by their text.
func (k Kind) HasText() bool { return k <= Divisor }

// Gap is what stands between a token and the one before.
type Gap uint8

// The gaps.
const (
	Touches Gap = iota
	Space
	Tab // or, before a semicolon, several spaces
)

// Token is a word or a sign.
type Token struct {
	Kind Kind
	Gap  Gap
	Caps bool // it is a dialect's word, in capitals
	text.Span
	Text string // with look-alikes made plain, a string without its quotes, a number without leading zeros
	Word string // the sign, or the dialect's word in lower case; "" for any other name
}

// Is reports whether the token is a sign or a word.
func (t *Token) Is(word string) bool { return t.Word == word }

// Value reads the text of a number. A whole number past 64 bits is huge, and comes as a real.
func Value(number string) (v ir.Value, huge, ok bool) {
	digits := strings.TrimPrefix(number, "-")
	if len(digits) > 1 && digits[1]|' ' == 'x' {
		n, err := strconv.ParseInt(number, 0, 64)
		return ir.Int(n), false, err == nil && !strings.Contains(number, "_")
	}
	whole := IsWhole(digits)
	if whole {
		n, err := strconv.ParseInt(number, 10, 64)
		if err == nil {
			return ir.Int(n), false, true
		}
	}
	f, err := strconv.ParseFloat(number, 64)
	return ir.Real(f), whole, err == nil && !math.IsInf(f, 0) && !strings.Contains(number, "_")
}

// IsWhole reports whether a text is digits alone.
func IsWhole(text string) bool { return text != "" && skip(text, 0, digitByte) == len(text) }

// IsTemporary reports whether a name is spelled as temporaries are: t, tmp or temp with digits, or ^0.
func IsTemporary(name string) bool {
	stem := len(name)
	for stem > 0 && isDigit(name[stem-1]) {
		stem--
	}
	if stem == len(name) || stem == 0 {
		return false
	}
	word := strings.TrimFunc(name[:stem], func(c rune) bool { return c == '_' || c == '$' || c == '.' || c == '%' || c == '#' })
	switch len(word) {
	case 1:
		return word[0]|' ' == 't' || word == "^"
	case 3, 4:
		return strings.EqualFold(word, "tmp") || strings.EqualFold(word, "temp")
	}
	return false
}

var (
	unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, `\n`, "\n", `\r`, "\r", `\t`, "\t", `\0`, "\x00")
	escape   = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\x00", `\0`)
)

// Quoted writes a string so that it reads back.
func Quoted(text string) string { return `"` + escape.Replace(text) + `"` }

// StemOf gives a name without the digits at its end.
func StemOf(name string) string { return strings.TrimRight(name, "0123456789") }

// FieldBase gives the p of a name such as p.f or p.f.g, or "" for a name that has no field: x.1 is a version of x.
func FieldBase(name string) string {
	base, fields, dotted := strings.Cut(name, ".")
	for field := range strings.SplitSeq(fields, ".") {
		if !dotted || field == "" || isDigit(field[0]) {
			return ""
		}
	}
	return base
}
