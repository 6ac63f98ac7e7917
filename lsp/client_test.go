package lsp

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/goleak"

	"quad/ir/source"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type object = map[string]any

// everything is the capabilities of a client that has all that the server can use, but for UTF-8 and requests to it.
const everything = `{
	"workspace": {"applyEdit": true, "workspaceEdit": {"documentChanges": true}},
	"textDocument": {
		"publishDiagnostics": {"relatedInformation": true, "tagSupport": {"valueSet": [1]}},
		"hover": {"contentFormat": ["markdown"]},
		"completion": {"completionItem": {"snippetSupport": true}},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"rename": {"prepareSupport": true},
		"codeAction": {
			"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
			"isPreferredSupport": true, "disabledSupport": true, "dataSupport": true, "resolveSupport": {"properties": ["edit"]}
		}
	}
}`

type incoming struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct {
		Code    jsonrpc2.Code
		Message string
	}
}

// client is an editor's side of a session. It shares no code with the server's transport or positions.
type client struct {
	t        testing.TB
	utf8     bool
	toServer *io.PipeWriter
	ended    chan error
	logs     *log
	offered  protocol.ServerCapabilities
	lastID   int
	deaf     sync.Mutex // held while the client does not read

	mu      sync.Mutex
	inbox   []incoming
	arrived chan struct{}
}

// log keeps what the server logs.
type log struct {
	mu      sync.Mutex
	entries []string
}

func (l *log) Write(entry []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, string(entry))
	return len(entry), nil
}

func (l *log) with(part string) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.entries), func(entry string) bool { return !strings.Contains(entry, part) })
}

type setup struct {
	capabilities  string
	utf8          bool
	locale        string
	options       object
	progressDelay time.Duration
	quiet         bool // keep no log
	mayPanic      bool
	files         source.Files
}

// connect starts a server and says nothing to it yet.
func connect(t testing.TB, with setup) *client {
	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	level := slog.LevelDebug
	if with.quiet {
		level = slog.LevelError
	}
	logs := &log{}
	c := &client{t: t, utf8: with.utf8, toServer: toServer, ended: make(chan error, 1), logs: logs, arrived: make(chan struct{}, 1)}
	var running sync.WaitGroup
	running.Go(func() {
		c.ended <- Serve(context.Background(), serverIn, serverOut, Config{Log: slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: level})), Version: "test", Files: with.files, progressDelay: with.progressDelay})
		serverIn.Close()
		serverOut.Close()
	})
	running.Go(func() { c.listen(bufio.NewReaderSize(fromServer, 64<<10)) })
	t.Cleanup(func() {
		toServer.Close()
		running.Wait()
		if panics := logs.with("level=ERROR"); len(panics) > 0 && !with.mayPanic {
			t.Errorf("the server logged %s", panics[0])
		}
	})
	return c
}

// start gives a client that has been through initialize.
func start(t testing.TB, with setup) *client {
	c := connect(t, with)
	var capabilities object
	if err := json.Unmarshal([]byte(cmp.Or(with.capabilities, everything)), &capabilities); err != nil {
		t.Fatal(err)
	}
	if with.utf8 {
		capabilities["general"] = object{"positionEncodings": []string{"utf-8", "utf-16"}}
	}
	if with.options == nil {
		with.options = object{"commands": true}
	}
	params := object{"processId": nil, "rootUri": nil, "locale": with.locale, "capabilities": capabilities, "initializationOptions": with.options}
	c.offered = call[protocol.InitializeResult](c, "initialize", params).Capabilities
	c.notify("initialized", object{})
	return c
}

func (c *client) listen(in *bufio.Reader) {
	for {
		var length int
		if _, err := fmt.Fscanf(in, "Content-Length: %d\r\n\r\n", &length); err != nil {
			return
		}
		c.deaf.Lock()
		body := make([]byte, length)
		_, err := io.ReadFull(in, body)
		c.deaf.Unlock()
		var m incoming
		if err != nil {
			return
		} else if err := json.Unmarshal(body, &m); err != nil {
			c.t.Errorf("the server sent %q: %v", body, err)
		}
		c.mu.Lock()
		c.inbox = append(c.inbox, m)
		c.mu.Unlock()
		select {
		case c.arrived <- struct{}{}:
		default:
		}
	}
}

// received takes the first message that matches, if one has come.
func (c *client) received(matches func(incoming) bool) (m incoming, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.inbox, matches)
	if i < 0 {
		return m, false
	}
	m = c.inbox[i]
	c.inbox = slices.Delete(c.inbox, i, i+1)
	return m, true
}

func (c *client) await(matches func(incoming) bool) incoming {
	c.t.Helper()
	hang := time.NewTimer(time.Minute)
	defer hang.Stop()
	for {
		if m, ok := c.received(matches); ok {
			return m
		}
		select {
		case <-c.arrived:
		case <-hang.C:
			c.t.Fatal("the awaited message did not come")
		}
	}
}

func method(name string) func(incoming) bool {
	return func(m incoming) bool { return m.Method == name }
}

func replyTo(id any) func(incoming) bool {
	encoded, _ := json.Marshal(id)
	return func(m incoming) bool { return m.Method == "" && string(m.ID) == string(encoded) }
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func encode(fields object) string {
	fields["jsonrpc"] = "2.0"
	body, err := json.Marshal(fields)
	if err != nil {
		panic(err)
	}
	return frame(string(body))
}

func notification(method string, params any) string {
	return encode(object{"method": method, "params": params})
}

func (c *client) request(method string, params any) (id int, framed string) {
	c.lastID++
	return c.lastID, encode(object{"id": c.lastID, "method": method, "params": params})
}

func (c *client) send(input string) {
	c.t.Helper()
	if _, err := io.WriteString(c.toServer, input); err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) notify(method string, params any) { c.send(notification(method, params)) }

func (c *client) answer(to incoming, result any) {
	c.send(encode(object{"id": to.ID, "result": result}))
}

func (c *client) ask(method string, params any) incoming {
	c.t.Helper()
	id, framed := c.request(method, params)
	c.send(framed)
	return c.await(replyTo(id))
}

func call[R any](c *client, method string, params any) R {
	c.t.Helper()
	reply := c.ask(method, params)
	if reply.Error != nil {
		c.t.Fatalf("%s: %v", method, *reply.Error)
	}
	return decode[R](c.t, reply.Result)
}

func decode[R any](t testing.TB, data []byte) (value R) {
	t.Helper()
	if err := protocol.Unmarshal(data, &value); err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	return value
}

// fails checks that a reply is an error with a code, and gives its message.
func (c *client) fails(reply incoming, code jsonrpc2.Code) string {
	c.t.Helper()
	if reply.Error == nil || reply.Error.Code != code {
		c.t.Fatalf("got the result %s and the error %v, want the code %d", reply.Result, reply.Error, code)
	}
	return reply.Error.Message
}

const requestFailed = jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)

func (c *client) shown() string {
	c.t.Helper()
	return decode[protocol.ShowMessageParams](c.t, c.await(method("window/showMessage")).Params).Message
}

func (c *client) endsWith(want error) {
	c.t.Helper()
	if got := <-c.ended; !errors.Is(got, want) {
		c.t.Errorf("the session ended with %v, want %v", got, want)
	}
}
