package wire

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Text is a JSON string that holds a document. It is decoded in one allocation, and bytes that are not UTF-8
// stay as they are: replacing them would move every later column of their line away from the client's.
type Text string

var errNotString = errors.New("a string is needed")

// UnmarshalJSON decodes a quoted string.
func (t *Text) UnmarshalJSON(quoted []byte) error {
	if len(quoted) < 2 || quoted[0] != '"' {
		return errNotString
	}
	rest := quoted[1 : len(quoted)-1]
	var text strings.Builder
	text.Grow(len(rest))
	for {
		plain := bytes.IndexByte(rest, '\\')
		if plain < 0 {
			text.Write(rest)
			*t = Text(text.String())
			return nil
		}
		text.Write(rest[:plain])
		rest = rest[plain+unescape(&text, rest[plain:]):]
	}
}

var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape writes what the escape at the start of s stands for, and gives its length.
func unescape(text *strings.Builder, s []byte) int {
	if len(s) > 1 && escapes[s[1]] != 0 {
		text.WriteByte(escapes[s[1]])
		return 2
	}
	first, size := codeUnit(s)
	if second, more := codeUnit(s[size:]); utf16.DecodeRune(first, second) != utf8.RuneError {
		first, size = utf16.DecodeRune(first, second), size+more
	}
	text.WriteRune(first) // half a pair becomes U+FFFD, which is one unit wide as well
	return size
}

// codeUnit reads \uXXXX.
func codeUnit(s []byte) (unit rune, size int) {
	if size = len(`\uXXXX`); len(s) >= size && s[0] == '\\' && s[1] == 'u' {
		if n, err := strconv.ParseUint(string(s[2:size]), 16, 16); err == nil {
			return rune(n), size
		}
	}
	return utf8.RuneError, 1
}
