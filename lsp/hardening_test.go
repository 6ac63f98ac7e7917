package lsp

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"quad/analysis"
	"quad/analysis/rule"
	"quad/internal/gen"
	"quad/ir"
	"quad/lsp/wire"
)

const small = "t1 := 1\nwrite \"😀\"\n"

func TestMalformedInputIsAnsweredAndSurvived(t *testing.T) {
	for _, test := range []struct {
		name, input string
		id          any
		code        jsonrpc2.Code
	}{
		{"broken JSON", frame(`{"jsonrpc": "2.0", "id": 70, "method"`), nil, jsonrpc2.ParseError},
		{"no body", frame(""), nil, jsonrpc2.ParseError},
		{"no message", frame(`{"a": 1}`), nil, jsonrpc2.InvalidRequest},
		{"a batch", frame(`[]`), nil, jsonrpc2.InvalidRequest},
		{"another version", frame(`{"jsonrpc": "1.0", "id": "a", "method": "shutdown"}`), "a", jsonrpc2.InvalidRequest},
		{"no header", "{\"jsonrpc\": \"2.0\"}\r\n", nil, jsonrpc2.ParseError},
		{"a bad length", "Content-Length: -4\r\n\r\n{}", nil, jsonrpc2.ParseError},
		{"a long line", strings.Repeat("x", 200_000) + "\n", nil, jsonrpc2.ParseError},
		{"too short a length", "Content-Length: 3\r\n\r\n{\"a\": 1}", nil, jsonrpc2.ParseError},
		{"an unknown method", encode(object{"id": 70, "method": "quad/none"}), 70, jsonrpc2.MethodNotFound},
		{"an unknown $/ method", encode(object{"id": 70, "method": "$/none", "params": object{}}), 70, jsonrpc2.MethodNotFound},
		{"a wrong type", encode(object{"id": 70, "method": "textDocument/hover", "params": object{"position": "here"}}), 70, jsonrpc2.InvalidParams},
		{"a wrong type of its own", encode(object{"id": 70, "method": methodGraph, "params": object{"line": "1"}}), 70, jsonrpc2.InvalidParams},
		{"no document", encode(object{"id": 70, "method": "textDocument/hover"}), 70, requestFailed},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := start(t, setup{}).open(small)
			b.send(test.input)
			contains(t, b.hover("write"), "D(B1)")
			b.fails(b.await(replyTo(test.id)), test.code)
		})
	}
}

func TestStrayMessagesAreDropped(t *testing.T) {
	b := start(t, setup{}).open(small)
	other := &buffer{b.client, "untitled:other", "", 1}
	b.send(notification("quad/none", nil) + notification("$/none", 5) + notification("textDocument/didClose", object{"textDocument": 5}) +
		notification("$/cancelRequest", object{"id": object{}}) + notification("textDocument/hover", b.at("write")) +
		encode(object{"id": 12345, "result": nil}) + other.changing(other.splice(0, 0, "x")) + notification("textDocument/didClose", other.with(nil)) +
		"content-type: application/vscode-jsonrpc; charset=utf-8\r\n" + notification("$/setTrace", object{"value": "off"}))
	contains(t, b.hover("write"), "D(B1)")
	if m, ok := b.received(func(m incoming) bool { return m.Method != "textDocument/publishDiagnostics" }); ok {
		t.Errorf("the server sent %+v", m)
	}
}

// lostUntilSaved checks that the user is told, that nothing is served from the doubtful text, and that saving mends it.
func (b *buffer) lostUntilSaved() {
	b.t.Helper()
	contains(b.t, b.shown(), "save or reopen the file")
	b.replace("= 1", "= 2")
	equal(b.t, b.findings(), []string{"out-of-step 1:"})
	b.fails(b.ask("textDocument/hover", b.at("write")), protocol.CodeContentModified)
	b.notify("textDocument/didSave", b.with(object{"text": b.text}))
	equal(b.t, b.findings(), []string{"dead-assignment 1:t1 := 2"})
}

func TestAChangeThatCannotBeAppliedIsNeverHidden(t *testing.T) {
	position := func(line, character any) object { return object{"line": line, "character": character} }
	ranged := func(start, end any) func(*buffer) string {
		return func(b *buffer) string {
			return b.changing(object{"range": object{"start": start, "end": end}, "text": "x"})
		}
	}
	for name, input := range map[string]func(*buffer) string{
		"a negative line":    ranged(position(-1, 0), position(0, 0)),
		"a fraction":         ranged(position(0, 0.5), position(0, 1)),
		"no end":             ranged(position(0, 0), nil),
		"a reversed range":   ranged(position(1, 0), position(0, 0)),
		"reversed in a line": ranged(position(0, 2), position(0, 1)),
		"half an emoji":      ranged(position(1, 8), position(1, 8)),
		"no text":            func(b *buffer) string { return b.changing(object{"range": span(0, 0, 0, 1)}) },
		"no changes":         func(b *buffer) string { return b.changing() },
		"an old version": func(b *buffer) string {
			b.version = -1
			defer func() { b.version = 1 }()
			return b.changing(object{"text": ""})
		},
		"broken JSON": func(b *buffer) string {
			return frame(`{"method":"textDocument\/didChange","params":{"textDocument":{"uri":"` + b.uri + `"},"contentChanges":[{"te`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := start(t, setup{}).open(small)
			b.send(input(b))
			b.lostUntilSaved()
		})
	}
}

func TestANullRangeMeansTheWholeText(t *testing.T) {
	b := start(t, setup{}).open("write 5\n")
	b.text = small
	b.send(b.changing(object{"range": nil, "text": small}))
	b.inStep()
}

type blanks struct{}

func (blanks) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = ' '
	}
	return len(p), nil
}

// sendOversized sends blanks between two parts of a message. The refusal must come before the body is sent.
func (c *client) sendOversized(head, tail string) {
	c.send(fmt.Sprintf("Content-Length: %d\r\n\r\n", len(head)+wire.MaxMessage+len(tail)))
	contains(c.t, c.shown(), "past the limit of 64 MB")
	if _, err := io.Copy(c.toServer, io.MultiReader(strings.NewReader(head), io.LimitReader(blanks{}, wire.MaxMessage), strings.NewReader(tail))); err != nil {
		c.t.Fatal(err)
	}
}

func TestOversizedMessagesAreRefused(t *testing.T) {
	c := start(t, setup{})
	c.sendOversized(`{"jsonrpc":"2.0","method":"quad/lower","params":{"text":"`, `"},"id":70}`)
	c.fails(c.await(replyTo(70)), jsonrpc2.InvalidRequest)

	b := &buffer{c, someURI, small, 1}
	c.sendOversized(`{"params":{"textDocument":{"text":"`, `","version":1,"uri":"`+b.uri+`"}},"method":"textDocument/didOpen"}`)
	b.lostUntilSaved()
}

// Without the guard's WithoutCancel, the library's pooled contexts end the process here.
func TestACancellationStormLeavesNoRequestUnanswered(t *testing.T) {
	c := start(t, setup{quiet: true})
	b := c.open(gen.Functions.Ordinary(1, 1, 300))
	methods := []string{"textDocument/hover", "textDocument/semanticTokens/full", "quad/none", "textDocument/foldingRange"}
	var storm strings.Builder
	const requests = 3000
	first, params := c.lastID+1, b.at("goto")
	for i := range requests {
		id, request := c.request(methods[i%len(methods)], params)
		storm.WriteString(request + notification("$/cancelRequest", object{"id": id}) + notification("$/cancelRequest", object{"id": -id}))
	}
	c.send(storm.String())
	for id := first; id < first+requests; id++ {
		if reply := c.await(replyTo(id)); reply.Error != nil && reply.Error.Code != jsonrpc2.MethodNotFound {
			c.fails(reply, protocol.CodeRequestCancelled)
		}
	}
	contains(t, b.hover("goto"), "D(B")
}

func TestLongWorkShowsProgressAndCanBeCancelled(t *testing.T) {
	c := start(t, setup{capabilities: `{"window": {"workDoneProgress": true}, "workspace": {"applyEdit": true}}`, progressDelay: 1})
	b := c.open(small)
	command := b.action("t1", "Remove dead")
	for _, byProgress := range []bool{true, false} {
		id, request := c.request("workspace/executeCommand", command)
		c.send(request)
		c.await(method("workspace/applyEdit")) // left unanswered, so the work lasts
		var begun struct {
			Token string `json:"token"`
			Value struct {
				Title string `json:"title"`
			} `json:"value"`
		}
		for begun.Value.Title != "Rewriting" {
			m := c.await(func(m incoming) bool { return m.Method == "window/workDoneProgress/create" || m.Method == "$/progress" })
			if m.ID != nil {
				c.answer(m, nil)
			} else if err := protocol.Unmarshal(m.Params, &begun); err != nil {
				t.Fatal(err)
			}
		}
		if byProgress {
			c.notify("window/workDoneProgress/cancel", object{"token": begun.Token})
		} else {
			c.notify("$/cancelRequest", object{"id": id})
		}
		c.fails(c.await(replyTo(id)), protocol.CodeRequestCancelled)
		c.await(func(m incoming) bool { return string(m.Params) == `{"token":"`+begun.Token+`","value":{"kind":"end"}}` })
	}
}

func TestAClientThatStopsReadingIsStillHeard(t *testing.T) {
	c := start(t, setup{})
	c.deaf.Lock()
	b := c.open(small)
	at := b.at("t1")
	for range 500 {
		_, hover := c.request("textDocument/hover", at)
		c.send(b.changing(object{"range": span(0, 0, 0, 0), "text": "nop\n"}) + hover)
	}
	b.text = strings.Repeat("nop\n", 500) + b.text
	c.deaf.Unlock()
	equal(t, b.findings(), []string{"dead-assignment 501:t1 := 1"})
	c.await(replyTo(c.lastID))

	c.deaf.Lock()
	defer c.deaf.Unlock()
	b.replace("nop", "")
	_, shutdown := c.request("shutdown", nil)
	c.send(shutdown + notification("exit", nil))
	c.endsWith(nil)
}

func TestARuleThatPanicsCostsOnlyItsFindings(t *testing.T) {
	checks := analysis.Checks
	t.Cleanup(func() { analysis.Checks = checks })
	first := func(rule.Context) []ir.Stmt { return []ir.Stmt{0} }
	analysis.Checks = append(slices.Clone(checks),
		&rule.Rule{Finding: &rule.Finding{Code: "a", Severity: rule.Hint, Find: func(rule.Context) []ir.Stmt { panic("cannot find") }}},
		&rule.Rule{Finding: &rule.Finding{Code: "b", Severity: rule.Hint, Find: first}, Explain: func(rule.Context, ir.Stmt) rule.Reason { panic("cannot explain") }},
	)
	c := start(t, setup{mayPanic: true})
	equal(t, c.open(small).findings(), []string{"dead-assignment 1:t1 := 1"})
	contains(t, fmt.Sprint(c.logs.with("panic")), "cannot find", "cannot explain")
}

func TestBytesThatAreNotUTF8KeepTheirColumnsAndAreNeverLost(t *testing.T) {
	c := start(t, setup{utf8: true})
	b := &buffer{c, someURI, "read n\nL: t1 = n * 2 // caf?\nwrite \"?\", t1\nif n goto L\n", 1}
	c.send(strings.ReplaceAll(b.opening(), "?", "\xe9"))
	equal(t, b.textIn(call[protocol.Range](c, "textDocument/prepareRename", b.at("\", ‸t1"))), "t1")
	contains(t, c.fails(c.ask("codeAction/resolve", b.action("t1", "Hoist")), requestFailed), "not UTF-8")
}
