package format

import (
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"quad/ir/parse"
	"quad/ir/syntax"
)

var seeds = flag.Uint64("seeds", 40, "how many random programs to try")

func lines(text ...string) string { return strings.Join(text, "\n") + "\n" }

func checkTexts(t *testing.T, change func(*syntax.File) string, cases [][3]string) {
	t.Helper()
	for _, c := range cases {
		if diff := cmp.Diff(c[2], change(syntax.Parse(c[1], syntax.Options{}))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c[0], diff)
		}
	}
}

func TestFormat(t *testing.T) {
	checkTexts(t, func(f *syntax.File) string { checkFormat(t, f); return f.Edit(File(f)...).Text() }, [][3]string{
		{"tight by the majority", lines("(1)a:=b + c", "(2)  x:=a  mod b", "(3) y := a - -1"), lines("(1) a:=b+c", "(2) x:=a mod b", "(3) y:=a - -1")},
		{"spaced by the majority", lines("a = b+c", "x = A[ i ]", "if a<b   goto 1", "y=f( a ,b )"), lines("a = b + c", "x = A[i]", "if a < b goto 1", "y = f(a, b)")},
		{
			"braces indent", lines("  func f(a,b) {", "    x := 1", "    y := 2", "  L:", "try {", "f(x,y)", "  } catch() {", "}", " }"),
			lines("func f(a, b) {", "    x := 1", "    y := 2", "L:", "    try {", "        f(x, y)", "    } catch() {", "    }", "}"),
		},
		{"comments line up", lines("x = 1 // one", "y = x + 1     # two  ", "", "z = 2     // far"), lines("x = 1      // one", "y = x + 1  # two", "", "z = 2  // far")},
		{"strings stay", lines(`write  "a ,  b" ,x`), lines(`write "a ,  b", x`)},
		{"broken lines and titles stay", lines("  Generated  code", "x=1", "y  = a +  * ;", "z=2"), lines("  Generated  code", "x=1", "y  = a +  * ;", "z=2")},
		{"tuples", lines("100(+ ,a,b ,t1)", "101 (j,,,100)"), lines("100 (+, a, b, t1)", "101 (j, , , 100)")},
		{"a table that was lined up", lines("9 +  a  b  t1", "10 minus t1 _ x"), lines("9  +      a   b  t1", "10 minus  t1  _  x")},
		{"tabs are fields", "+\ta\tb\tt1\nj\t\t\t1\t\n", "+\ta\tb\tt1\nj\t\t\t1\t\n"},
		{"line ends and the byte order mark stay", "\uFEFF x = 1 \r\ny = 2", "\uFEFFx = 1\r\ny = 2"},
	})
}

func converting(to parse.Family) func(*syntax.File) string {
	return func(f *syntax.File) string {
		text, err := Convert(f, to)
		if err != nil {
			return "error: " + err.Error()
		}
		return text
	}
}

func TestConvert(t *testing.T) {
	checkTexts(t, converting(parse.Tuples), [][3]string{
		{
			"comments and the number mode", lines("// head", "(1) x:=3/y # half", "// again", "(2) if x<1 goto (1)", "// tail"),
			lines("// head", ".numbers real", "100 (/, 3, y, x)  // half", "// again", "101 (j<, x, 1, 100)", "// tail"),
		},
		{
			"a procedure", lines("// doubles", "func f(int n) { // header", "  L: x := call f(n)", "  ifFalse x < n goto L", "} // end"),
			lines("// doubles", ".op jnot< a b L means ifFalse a < b goto L", "// header", ".params f n", "100 (begin_block, f, _, _)", "int n",
				"101 (param, n, _, _)", "102 (call, f, 1, x)", "103 (jnot<, x, n, 101)", "// end", "104 (end_block, f, _, _)"),
		},
		{"line ends", "\uFEFFx = 1\r\n", "\uFEFF100 (:=, 1, _, x)\r\n"},
		{"a file with errors", "x = = 1\n", "error: a file with errors cannot be converted"},
	})
	checkTexts(t, converting(parse.Statements), [][3]string{
		{
			"a title and markers", lines("Generated code", "(if, c, _, _)", "(=, 1, _, x)", "(ie, _, _, _)"),
			lines("// Generated code", ".numbers int64", "ifFalse c goto L1", "x := 1", "L1:"),
		},
		{"a file that is in the notation already", lines("(1) x:=1"), lines("(1) x:=1")},
	})
	if got := converting(parse.Tuples)(syntax.Parse("add x, a, 1\n", syntax.Options{RC: ".result first"})); got != ".result last\n100 (+, a, 1, x)\n" {
		t.Errorf("beside a .quadrc that puts results first, the result is %q", got)
	}
	if got := converting(parse.Table)(syntax.Parse("x = NONE + 1\n", syntax.Options{})); got != "1    x = NONE + 1\n" {
		t.Errorf("NONE is a blank in a table, yet the result is %q", got)
	}
}
