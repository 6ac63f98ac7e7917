package lsp

import (
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/jsonrpc2"
)

var fuzzedMethods = strings.Fields(`hover definition references documentHighlight completion prepareRename rename codeAction
	inlayHint semanticTokens/range semanticTokens/full documentSymbol foldingRange codeLens`)

// FuzzSession edits any text, sends any message and asks about any place. The server must answer without a panic,
// and hold the client's very text.
func FuzzSession(f *testing.F) {
	for i, family := range families {
		f.Add(family.text, "😀\r", `{"jsonrpc":"2.0","id":"x","method":"textDocument/hover","params":{}}`, uint16(i*9), uint16(i*11), i%2 == 0)
	}
	f.Add("1 -> 2\n2 -> 1, 3\n", "x", `{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":"untitled:other","version":2},`+
		`"contentChanges":[{"range":{"start":{"line":0,"character":1},"end":{"line":1,"character":0}},"text":"a"}]}}`, uint16(3), uint16(5), true)
	f.Add("try {\nf();\n} catch() {\n}\n.live-out a\n", "\n", `{"jsonrpc":"2.0","method":"workspace/didChangeConfiguration","params":{"settings":{"numbers":"real"}}}`, uint16(7), uint16(7), false)
	f.Fuzz(func(t *testing.T, text, typed, message string, from, to uint16, inBytes bool) {
		// The message must leave the session, the buffer and the disk to the test.
		for _, reserved := range []string{"exit", "shutdown", "Untitled", "ancel", "executeCommand", `\u`, "file", `"/`} {
			if strings.Contains(message, reserved) {
				t.Skip()
			}
		}
		if !utf8.ValidString(text) || !utf8.ValidString(typed) {
			t.Skip()
		}
		c := start(t, setup{utf8: inBytes, quiet: true})
		c.lastID = 1 << 30
		c.openAs("untitled:other", text)
		b := c.open(text)
		c.send(frame(message))
		first := boundary(text, min(int(from), len(text)))
		b.send(b.changing(b.splice(first, max(first, boundary(text, min(int(to), len(text)))), typed)))
		at := b.position(boundary(b.text, min(int(to), len(b.text))))
		params := b.with(object{"position": at, "range": span(at.Line, at.Character, at.Line+2, 1), "newName": typed, "context": object{}})
		for _, name := range fuzzedMethods {
			if reply := c.ask("textDocument/"+name, params); reply.Error != nil && reply.Error.Code == jsonrpc2.InternalError {
				t.Fatalf("%s: %s", name, reply.Error.Message)
			}
		}
		equal(t, b.findings(), c.openAs("untitled:Untitled-fresh", b.text).findings())
		b.inStep()
	})
}
