package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"

	"go.lsp.dev/jsonrpc2"

	"quad/internal/message"
	"quad/ir/source"
)

// MaxMessage is the most bytes that one message may have.
const MaxMessage = source.MaxBytes

// keptBytes is how much is kept of each end of skipped input: room for a method, an id and a URI.
const keptBytes = 8 << 10

const lengthHeader = "content-length:"

var (
	noHeader = message.New("wire.no-header", "input without a valid Content-Length header")
	tooLarge = message.New("wire.too-large", "a message of {bytes} bytes is past the limit of {megabytes} MB")
)

// Frames cuts an input into messages by their headers, which the debug adapter protocol shares.
type Frames struct {
	In *bufio.Reader
	// TooLarge is called as soon as a header announces more than MaxMessage bytes.
	TooLarge func(reason error)
	// Skipped is given the two ends of input that is too large, or has no header.
	Skipped func(input []byte, reason error)
}

// Next gives the body of the next message that has a header and is not too large.
func (f Frames) Next() ([]byte, error) {
	for {
		length, err := f.readHeader()
		if err != nil {
			return nil, err
		}
		if length <= MaxMessage {
			body := make([]byte, length)
			_, err := io.ReadFull(f.In, body)
			return body, err
		}
		reason := tooLarge.With(length, MaxMessage>>20)
		f.TooLarge(reason)
		var skipped ends
		if _, err := io.CopyN(&skipped, f.In, length); err != nil {
			return nil, err
		}
		f.Skipped(skipped.joined(), jsonrpc2.NewError(jsonrpc2.InvalidRequest, reason.String()))
	}
}

// readHeader reads up to the start of a body. It finds the length anywhere in a line, so that after a message
// with a wrong length, or none, it gets back in step at the next header.
func (f Frames) readHeader() (length int64, err error) {
	var skipped ends
	for found := false; ; {
		line, err := f.In.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return 0, err
		}
		line = bytes.TrimSpace(line)
		if found && len(line) == 0 {
			break
		}
		if before, n, ok := cutLength(line); ok {
			line, length, found = before, n, true
		}
		if !isOtherHeader(line) {
			_, _ = skipped.Write(line) // it cannot fail
		}
	}
	if len(skipped.head) > 0 {
		f.Skipped(skipped.joined(), jsonrpc2.NewError(jsonrpc2.ParseError, noHeader.String()))
	}
	return length, nil
}

// cutLength takes a Content-Length field off the end of a line.
func cutLength(line []byte) (before []byte, length int64, ok bool) {
	colon := bytes.LastIndexByte(line, ':') + 1
	start := colon - len(lengthHeader)
	if start < 0 || !bytes.EqualFold(line[start:colon], []byte(lengthHeader)) {
		return nil, 0, false
	}
	n, err := strconv.ParseUint(string(bytes.TrimSpace(line[colon:])), 10, 63)
	return line[:start], int64(n), err == nil
}

// isOtherHeader reports whether a line is a field such as Content-Type, which says nothing that matters.
func isOtherHeader(line []byte) bool {
	name, _, ok := bytes.Cut(line, []byte(":"))
	return ok && !bytes.ContainsAny(name, `{["`) && !bytes.EqualFold(line[:len(name)+1], []byte(lengthHeader))
}

// ends is a writer that keeps the first and the last keptBytes.
type ends struct{ head, tail []byte }

func (e *ends) Write(p []byte) (int, error) {
	room := min(keptBytes-len(e.head), len(p))
	e.head = append(e.head, p[:room]...)
	e.tail = append(e.tail, p[max(room, len(p)-keptBytes):]...)
	if extra := len(e.tail) - keptBytes; extra > 0 {
		e.tail = e.tail[:copy(e.tail, e.tail[extra:])]
	}
	return len(p), nil
}

// joined leaves out the middle. A message is only large by its text, so the rest is still JSON, once any
// escape sequence that was cut in two is gone.
func (e *ends) joined() []byte {
	return append(bytes.TrimRight(e.head, `\u0123456789abcdefABCDEF`), bytes.TrimLeft(e.tail, `\"`)...)
}
