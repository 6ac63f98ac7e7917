package wire

import (
	"regexp"
	"strconv"

	"go.lsp.dev/jsonrpc2"
)

// Remains is what is left of a message that cannot be decoded: enough to guess what it was about.
type Remains []byte

// Field gives the first string that stands under a name, or "". Quotes inside a string are escaped, so
// a document's text is never taken for a field.
func (r Remains) Field(name string) string {
	var value string
	if Unmarshal(r.find(name, `"(?:[^"\\]|\\.)*"`), &value) != nil {
		return ""
	}
	return value
}

// Number gives the first number that stands under a name, if it is whole.
func (r Remains) Number(name string) (n int64, ok bool) {
	n, err := strconv.ParseInt(string(r.find(name, `[-+.\deE]+`)), 10, 64)
	return n, err == nil
}

// requestID gives the id that the client waits on, or none. Without a method, an id is one of the server's own.
func (r Remains) requestID() jsonrpc2.ID {
	if r.Field("method") == "" {
		return jsonrpc2.ID{}
	}
	if n, ok := r.Number("id"); ok {
		return jsonrpc2.NewNumberID(n)
	}
	if id := r.Field("id"); id != "" {
		return jsonrpc2.NewStringID(id)
	}
	return jsonrpc2.ID{}
}

func (r Remains) find(name, value string) []byte {
	if match := regexp.MustCompile(`"` + name + `"\s*:\s*(` + value + `)`).FindSubmatch(r); match != nil {
		return match[1]
	}
	return nil
}
