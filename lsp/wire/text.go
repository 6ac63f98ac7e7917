package wire

import (
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Unmarshal decodes JSON that may hold a [Text].
func Unmarshal(data []byte, v any) error {
	return json.Unmarshal(data, v, jsontext.AllowInvalidUTF8(true))
}

// Text is a string that keeps its bytes that are not UTF-8. Neovim sends them as they are in the file, and
// replacing them would move the later columns of their line away from the client's.
type Text string

// UnmarshalJSON unquotes the valid stretches, and copies the bytes between them.
func (t *Text) UnmarshalJSON(quoted []byte) error {
	if quoted[0] != '"' {
		return json.Unmarshal(quoted, (*string)(t))
	}
	// The decoder has checked the escapes. Only half a surrogate pair can fail, and U+FFFD is as wide as that.
	text := make([]byte, 0, len(quoted))
	if utf8.Valid(quoted) {
		text, _ = jsontext.AppendUnquote(text, quoted)
		*t = Text(unsafe.String(unsafe.SliceData(text), len(text))) // nothing else has the bytes, which may be megabytes
		return nil
	}
	for rest := quoted[1 : len(quoted)-1]; len(rest) > 0; {
		valid := validPrefix(rest)
		text, _ = jsontext.AppendUnquote(text, slices.Concat(quote, rest[:valid], quote))
		next := min(valid+1, len(rest))
		text, rest = append(text, rest[valid:next]...), rest[next:]
	}
	*t = Text(text)
	return nil
}

var quote = []byte{'"'}

// validPrefix gives the length of the UTF-8 at the start of data.
func validPrefix(data []byte) (length int) {
	for {
		r, size := utf8.DecodeRune(data[length:])
		if r == utf8.RuneError && size <= 1 {
			return length
		}
		length += size
	}
}
