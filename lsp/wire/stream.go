// Package wire carries JSON-RPC messages between the server and its client. Unlike the library's own stream it
// outlives bad input, caps the size of a message, and goes on reading while the client does not.
package wire

import (
	"bufio"
	"context"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
)

// Events lets the server follow the input. Its functions are called on the reading goroutine.
type Events struct {
	// Idle is called when every message that has arrived is handled, before waiting for more.
	Idle func()
	// TooLarge is called as soon as a header announces more than MaxMessage bytes.
	TooLarge func(reason error)
	// Dropped is called for input that was skipped, with what is known of it.
	Dropped func(about Envelope, reason error)
	// Params may replace the parameters of a request or a notification.
	Params func(method string, params []byte) []byte
}

// Stream is a [jsonrpc2.Stream] with the headers of the language server protocol.
type Stream struct {
	in     *bufio.Reader
	out    *outbox
	events Events
	ended  chan struct{}
}

// NewStream starts a stream, which must be closed. It closes neither in nor out.
func NewStream(in io.Reader, out io.Writer, events Events) *Stream {
	const pipeSize = 64 << 10
	return &Stream{
		in:     bufio.NewReaderSize(idleReader{in, events.Idle}, pipeSize),
		out:    newOutbox(out),
		events: events,
		ended:  make(chan struct{}),
	}
}

// idleReader sits below the buffer, so it is asked only when the buffer has run dry.
type idleReader struct {
	io.Reader
	idle func()
}

func (r idleReader) Read(p []byte) (int, error) {
	r.idle()
	return r.Reader.Read(p)
}

// Read gives the next well-formed message. At the end of the input it waits for ctx, since the library sends
// no more replies once Read has failed; [Stream.Ended] tells of the end at once.
func (s *Stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	frames := Frames{s.in, s.events.TooLarge, func(input []byte, reason error) { s.drop(ctx, input, reason) }}
	for {
		body, err := frames.Next()
		if err != nil {
			close(s.ended)
			<-ctx.Done()
			return nil, 0, err
		}
		message, err := jsonrpc2.DecodeMessage(body)
		if err == nil {
			return s.withParams(message), int64(len(body)), nil
		}
		s.drop(ctx, body, err)
	}
}

// withParams gives a request the parameters that the server wants to see. Absent ones become {}, since the
// library takes them for a parse error.
func (s *Stream) withParams(message jsonrpc2.Message) jsonrpc2.Message {
	request, ok := message.(jsonrpc2.RequestMessage)
	if !ok {
		return message
	}
	params := []byte("{}")
	if request.Params() != nil {
		params = s.events.Params(request.Method(), request.Params())
	}
	if call, ok := request.(*jsonrpc2.Call); ok {
		return jsonrpc2.NewCall(call.ID(), call.Method(), params)
	}
	return jsonrpc2.NewNotification(request.Method(), params)
}

// drop answers input that cannot be handled, under its id if it is a request. Without a method, an id is
// one of the server's own.
func (s *Stream) drop(ctx context.Context, input []byte, reason error) {
	about := ReadEnvelope(input)
	s.events.Dropped(about, reason)
	if about.Method == "" || errors.Is(reason, jsonrpc2.ErrParse) {
		about.id = jsonrpc2.ID{}
	}
	_, _ = s.Write(ctx, jsonrpc2.NewResponse(about.id, nil, reason)) // a broken output shows in Broken
}

// Write queues a message. It waits only while the client has left MaxMessage bytes unread.
func (s *Stream) Write(_ context.Context, message jsonrpc2.Message) (int64, error) {
	return s.out.put(message)
}

// Flush waits until the client has taken all that was written, or ctx ends.
func (s *Stream) Flush(ctx context.Context) {
	select {
	case <-s.out.drained():
	case <-s.out.stopped:
	case <-ctx.Done():
	}
}

// Ended is closed when the input has ended.
func (s *Stream) Ended() <-chan struct{} { return s.ended }

// Broken is closed when nothing more can be written.
func (s *Stream) Broken() <-chan struct{} { return s.out.stopped }

// Close drops what is not yet written.
func (s *Stream) Close() error {
	s.out.stop()
	return nil
}
