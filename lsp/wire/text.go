package wire

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
)

var errString = errors.New("a string is needed, or is malformed")

// Unmarshal decodes JSON whose strings may be whole documents. The decoder sees only their numbers, and each is
// unquoted in one pass and one allocation. Bytes that are not UTF-8 stay as they are: replacing them would move
// the later columns of their line away from the client's.
func Unmarshal(data []byte, v any) error {
	skeleton, values := liftStrings(data)
	return json.Unmarshal(skeleton, v, json.WithUnmarshalers(json.UnmarshalFunc(func(number []byte, s *string) error {
		i, err := strconv.Atoi(strings.Trim(string(number), `"`))
		if err != nil || number[0] != '"' || i < 0 || i >= len(values) {
			return errString
		}
		*s, err = unquote(values[i])
		return err
	})))
}

// liftStrings takes out each string that is no member's name, and leaves its index, in quotes.
func liftStrings(data []byte) (skeleton []byte, values [][]byte) {
	skeleton = make([]byte, 0, min(len(data), keptBytes))
	for {
		start := bytes.IndexByte(data, '"') + 1
		end := start + closingQuote(data[start:])
		if start == 0 || end < start {
			return append(skeleton, data...), values
		}
		if bytes.HasPrefix(bytes.TrimLeft(data[end+1:], " \t\r\n"), []byte(":")) {
			skeleton = append(skeleton, data[:end+1]...)
		} else {
			skeleton = append(strconv.AppendInt(append(skeleton, data[:start]...), int64(len(values)), 10), '"')
			values = append(values, data[start:end])
		}
		data = data[end+1:]
	}
}

// closingQuote finds the first quote that is not escaped, or gives -1.
func closingQuote(s []byte) int {
	for from := 0; ; {
		i := bytes.IndexByte(s[from:], '"')
		if i < 0 {
			return -1
		}
		if backslashes := i - len(bytes.TrimRight(s[from:from+i], `\`)); backslashes%2 == 0 {
			return from + i
		}
		from += i + 1
	}
}

var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unquote decodes what stands between the quotes of a string.
func unquote(s []byte) (string, error) {
	var text strings.Builder
	text.Grow(len(s))
	for {
		plain := bytes.IndexByte(s, '\\')
		if plain < 0 {
			text.Write(s)
			return text.String(), nil
		}
		text.Write(s[:plain])
		if s = s[plain:]; len(s) > 1 && escapes[s[1]] != 0 {
			text.WriteByte(escapes[s[1]])
			s = s[2:]
			continue
		}
		r, size := codeUnit(s)
		if size == 0 {
			return "", errString
		}
		if low, more := codeUnit(s[size:]); utf16.DecodeRune(r, low) != utf8.RuneError {
			r, size = utf16.DecodeRune(r, low), size+more
		}
		text.WriteRune(r) // half a pair becomes U+FFFD, which is one unit wide as well
		s = s[size:]
	}
}

// codeUnit reads \uXXXX. The size is 0 if s starts with something else.
func codeUnit(s []byte) (unit rune, size int) {
	if size = len(`\uXXXX`); len(s) >= size && s[0] == '\\' && s[1] == 'u' {
		if n, err := strconv.ParseUint(string(s[2:size]), 16, 16); err == nil {
			return rune(n), size
		}
	}
	return 0, 0
}
