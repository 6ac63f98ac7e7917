package lsp

import "testing"

func TestLiveOutWritesTheDirective(t *testing.T) {
	b := start(t, setup{}).open("和 := 1\r\nI := 2\r\n")
	contains(t, b.lenses()[3], "Live at the end: 和, I")
	for names, want := range map[string]string{"和": ".live-out 和\r\n", "和\nI,": ".live-out 和, I\r\n", "*": ".live-out *\r\n", "": ".live-out\r\n"} {
		equal(t, b.applied(call[editsResult](b.client, methodLiveOut, object{"uri": b.uri, "names": names}).Edits), want+b.text)
	}
	equal(t, b.fails(b.ask(methodLiveOut, object{"uri": b.uri, "names": "i"}), requestFailed), "the top level has no variable i")
}

func TestLowerTranslatesOrNamesTheLine(t *testing.T) {
	c := start(t, setup{})
	contains(t, call[textResult](c, methodLower, object{"language": "c", "text": "int f(int a) { return a * 2; }", "to": "func"}).Text, "func f(int a)", "a * 2")
	contains(t, c.fails(c.ask(methodLower, object{"language": "c", "text": "int f() {\n  return +;\n}"}), requestFailed), "line 2")
}

func TestOptimizeKeepsToTheProcedureAtALine(t *testing.T) {
	b := start(t, setup{}).open("func f() {\n  t1 = 1\n  return 1\n}\nfunc g() {\n  t1 = 1\n  return 2\n}\n")
	equal(t, call[optimizeResult](b.client, methodOptimize, object{"uri": b.uri, "line": 5}).Text, "func f() {\n  t1 = 1\n  return 1\n}\nfunc g() {\n  return 2\n}\n")
}

func TestWrongChoicesAreNamed(t *testing.T) {
	b := start(t, setup{}).open(small)
	contains(t, b.fails(b.ask(methodGraph, object{"uri": b.uri, "view": "pie"}), requestFailed), "pie")
	contains(t, b.fails(b.ask(methodAnalyze, object{"uri": b.uri, "format": "pdf"}), requestFailed), "pdf")
}
