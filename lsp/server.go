// Package lsp is the language server. Each request has one file, which turns protocol types into a question
// about a snapshot and the answer back into protocol types.
//
// Messages are handled in order on the reading goroutine. A request takes its document there, and only then
// goes on beside later messages, so it never overtakes a change. One other goroutine publishes diagnostics.
package lsp

import (
	"context"
	"io"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"quad/internal/message"
	"quad/ir/source"
	"quad/lsp/wire"
)

// ErrNoShutdown is the end of a session without a shutdown request, for which the protocol prescribes status 1.
var ErrNoShutdown error = new(message.New("lsp.no-shutdown", "the client left without a shutdown request").With())

// exitTimeout is how long work that was asked for may still take once the client has said that it is leaving.
const exitTimeout = time.Second

// Config is what a session needs besides its input and output.
type Config struct {
	Log     *slog.Logger
	Version string
	Files   source.Files // where each .quadrc is; nil if there is no disk
	Pace    Pace         // may be nil

	KeepLanguage bool // the user chose the language, so the client's locale does not count

	progressDelay time.Duration // for tests; 0 is the default
}

// Pace is told how the work goes, so that the process can fit its collections of garbage in.
type Pace interface {
	// Checking is called before a version is checked, with the size of its large procedures that have changed.
	Checking(statements int)
	// Idle is called when diagnostics have been sent and no more are due.
	Idle()
}

type unpaced struct{}

func (unpaced) Checking(int) {}
func (unpaced) Idle()        {}

type server struct {
	protocol.UnimplementedServer
	Config

	life   context.Context // ends with the session
	stream *wire.Stream
	conn   jsonrpc2.Conn
	client protocol.Client
	stage  atomic.Int32
	exit   chan struct{}
	warm   func()    // returns once warmUp has run
	can    abilities // set once, by initialize

	documents     *store
	settings      atomic.Pointer[settings]
	initial       settings        // those of initialize, which later ones are laid over
	settingsAsked atomic.Int64    // so that a late reply cannot undo newer settings
	reading       sync.Mutex      // held to change a document, or the settings that it is read by
	unreadable    map[string]bool // each .quadrc of which the user has been told; under reading
	requests      requests
	progress      sync.Map // of each token that is shown, the context.CancelFunc of its work
	tokens        atomic.Int64
}

// Serve runs one session, until the client sends exit, the input ends or ctx does.
// A goroutine may stay blocked on in or out until the caller closes them.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	life, end := context.WithCancel(ctx)
	defer end()
	if config.Pace == nil {
		config.Pace = unpaced{}
	}
	s := &server{Config: config, life: life, exit: make(chan struct{}), documents: newStore(), requests: newRequests(), unreadable: map[string]bool{}}
	s.settings.Store(new(defaultSettings()))
	s.stream = wire.NewStream(in, out, wire.Events{Idle: s.documents.announce, TooLarge: s.showError, Dropped: s.dropped, Params: readable})
	defer s.stream.Close()
	s.conn = jsonrpc2.NewConn(s.stream, jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(s.conn)

	s.warm = sync.OnceFunc(s.warmUp)
	go s.warm()
	published := make(chan struct{})
	go func() {
		defer close(published)
		(&publisher{server: s}).run()
	}()
	go s.pollRC()
	s.conn.Go(life, s.guard(protocol.CancelHandler(s.route(protocol.ServerHandler(s, nil)))))
	select {
	case <-s.exit:
	case <-s.stream.Ended():
	case <-s.stream.Broken():
	case <-life.Done():
	}
	s.drain(published)
	if s.stage.Load() != stageShutDown {
		return ErrNoShutdown
	}
	return nil
}

// drain lets answers and diagnostics that are under way reach a client that sent everything at once.
func (s *server) drain(published <-chan struct{}) {
	ctx, cancel := context.WithTimeout(s.life, exitTimeout)
	defer cancel()
	s.documents.finish()
	for _, done := range append(s.requests.unanswered(), published) {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
	s.stream.Flush(ctx)
}

// show puts a message in front of the user.
func (s *server) show(kind protocol.MessageType, text error) {
	s.logFailure("showing a message", s.client.ShowMessage(s.life, &protocol.ShowMessageParams{Type: kind, Message: "quad: " + text.Error()}))
}

func (s *server) showError(text error) { s.show(protocol.MessageTypeError, text) }

// logFailure logs the failure of something that nobody waits for.
func (s *server) logFailure(doing string, err error) {
	if err != nil && s.life.Err() == nil {
		s.Log.Warn(doing, "error", err)
	}
}

// recoverPanic is deferred by background work, whose panic must not end the session.
func (s *server) recoverPanic() {
	if r := recover(); r != nil {
		s.logPanic(r)
	}
}

func (s *server) logPanic(value any) {
	s.Log.Error("panic", "value", value, "stack", string(debug.Stack()))
}

// codec is the protocol library's own, which it does not export.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error) {
	switch v := v.(type) {
	case jsonrpc2.RawMessage:
		return v, nil
	case []protocol.Location: // the library has a quick encoder only for its named type
		return protocol.Marshal(protocol.LocationSlice(v))
	}
	return protocol.Marshal(v)
}

func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// raw encodes one of the server's own values, all of which can be encoded.
func raw(v any) protocol.LSPAny {
	data, err := protocol.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
