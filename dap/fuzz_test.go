package dap

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"quad/ir/debug"
	"quad/ir/interp"
	"quad/ir/syntax"
)

const fuzzed = `global g
func f(p, n) {
  t1 := p[n]
  g := g + t1
  return t1
}
func main() {
  read n
  i := 0
L: a[i] := i
  param a
  param i
  t2 := call f, 2
  i := i + 1
  if i < 3 goto L
  write "g is", g
  t3 := g / n
}
`

func loadFuzzed(path string, _ []string, _ *string) (*Program, error) {
	return &Program{
		File: syntax.Parse(fuzzed, syntax.Options{}), Path: path, Config: interp.Config{MaxSteps: 1000},
		Is: func(other string) bool { return other == path }, Reread: func() (string, bool) { return "", false },
		Report: func(*debug.Session, io.Writer, io.Writer) int { return 0 },
	}, nil
}

// FuzzRequests sends a stopped program any requests, one to a line as a command and its arguments.
// Each must get its response, and none may be a panic's.
func FuzzRequests(f *testing.F) {
	f.Add(`setBreakpoints {"source":{"path":"p"},"breakpoints":[{"line":4,"condition":"n > 0 && p[n] != 7","hitCondition":">= 1"},{"line":14,"logMessage":"{i}"}]}
continue {}
stackTrace {"startFrame":0,"levels":2}
scopes {"frameId":1}
variables {"variablesReference":1,"start":0,"count":2}
evaluate {"expression":"*p + g","frameId":1}
stepOut {}
stepBack {}`)
	f.Add(`next {}
scopes {"frameId":1}
setVariable {"variablesReference":1,"name":"n","value":"2.5"}
setExpression {"expression":"a[1]","value":"&i","frameId":1}
dataBreakpointInfo {"name":"g","frameId":1}
setDataBreakpoints {"breakpoints":[{"dataId":"g","condition":"g"}]}
continue {}
exceptionInfo {}
reverseContinue {}`)
	f.Add(`stepIn {}
quad/input {"text":"3"}
quad/inlineValues {"frameId":1,"line":9}
quad/flow {}
quad/edited {"text":"x := 1"}
source {"sourceReference":1}`)
	// Every kind of handle, from below the first that was given out to past the last.
	for id := -1; id <= 4; id++ {
		f.Add(strings.ReplaceAll(`next {}
scopes {"frameId":1}
dataBreakpointInfo {"name":"g","frameId":1}
setDataBreakpoints {"breakpoints":[{"dataId":"ID"}]}
stackTrace {"startFrame":ID,"levels":ID}
scopes {"frameId":ID}
variables {"variablesReference":ID}
variables {"variablesReference":1,"start":ID,"count":ID}
evaluate {"expression":"g","frameId":ID}
setVariable {"variablesReference":ID,"name":"n","value":"1"}
dataBreakpointInfo {"variablesReference":ID,"name":"n"}
source {"sourceReference":ID}`, "ID", fmt.Sprint(id)))
	}
	f.Fuzz(func(t *testing.T, script string) {
		lines := strings.Split("initialize {}\n"+`launch {"program":"p","input":"0","stopOnEntry":true}`+"\nconfigurationDone {}\n"+script, "\n")
		if len(lines) > 30 || strings.Contains(script, `\`) || strings.Contains(strings.ToLower(script), "disconnect") || strings.Contains(script, "ocale") {
			t.Skip()
		}
		var in, out bytes.Buffer
		for i, line := range lines {
			command, arguments, _ := strings.Cut(line, " ")
			body := fmt.Sprintf(`{"seq":%d,"type":"request","command":%q,"arguments":%s}`, i+1, command, arguments)
			fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
		}
		if err := Serve(&in, &out, loadFuzzed, true); err != nil {
			t.Fatal(err)
		}
		if said := out.String(); strings.Count(said, `"type":"response"`) != len(lines) || strings.Contains(said, msgInternal.With("").String()) {
			t.Fatalf("%d requests were answered by\n%s", len(lines), said)
		}
	})
}
