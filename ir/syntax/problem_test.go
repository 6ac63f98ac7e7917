package syntax_test

import (
	"slices"
	"strings"
	"testing"

	"quad/ir/fix"
	"quad/ir/syntax"
)

func TestErrorsHaveTheirPlace(t *testing.T) {
	for _, c := range []struct{ text, want, says string }{
		{"x := a +", "1 syntax '+'", "expected a name or a constant after '+'"},
		{"x : = a - b", "1 syntax ': ='", "without a blank"},
		{"t1 = 1\nprint: t1", "2 syntax 't1'", "unknown operator"},
		{"y = x ; return value", "1 syntax 'y = x ; return value'", "before a comment"},
		{`{"op": "-", "arg2": "2", "arg1": "7", "result": "x"}`, `1 syntax '"'`, ""},
		{"L: JNE, t3, L", "1 syntax 'JNE, t3, L'", "takes other fields"},
		{"x = [1]", "1 syntax '['", "a name or a constant"},
		{"x = a[i, j]", "1 syntax 'a'", ".row-length"},
		{"x := a b", "1 syntax 'b'", "expected the end of the statement"},
		{"x := a ☃ b", "1 syntax '☃'", "no meaning"},
		{"x := a[i", "1 syntax 'i'", "expected ']'"},
		{`x := "abc`, `1 syntax '"abc'`, "not closed"},
		{"x := 3y", "1 syntax '3y'", "cannot start with a digit"},
		{"x = 99999999999999999999", "1 syntax 'x = 99999999999999999999'", "64 bits"},
		{"x = 1\nprint hello world", "2 syntax 'world'", "expected ','"},
		{"call print x", "1 call-mismatch 'x'", "pass it by 'param x'"},
		{"(call, write, x, _)", "1 syntax 'x'", "number of arguments"},
		{"L: if a < b got L", "1 syntax 'got'", "expected 'goto'"},
		{"x = 1\nretrun x", "2 syntax 'retrun'", "did you mean 'return'?"},
		{"x = 1\nhlat", "2 syntax 'hlat'", "did you mean 'halt'?"},
		{"wrte total\nx = 1", "1 syntax 'wrte'", "did you mean 'write'?"},
		{"+ a b t1\nfrob a b t2", "2 syntax 'frob'", "unknown operator"},
		{"x = 1\nThe rest of the code\ny = 1", "2 syntax 'The rest of the code'", "'//'"},
		{"Nothing but some words", "1 syntax 'Nothing'", ""},
		{"(+, a, b, x", "1 syntax 'x'", "expected ')'"},
		{"(= num _ 0)", "1 ambiguous-notation '(= num _ 0)'", "the result of '='"},
		{"(= 1 _ a)\n(= num _ 0)", "2 syntax '0'", "for the result"},
		{"(+, a, _, x)", "1 syntax '(+, a, _, x)'", "'+ a b x'"},
		{"x = 1\njmp __", "2 undefined-label '__'", "not filled in"},
		{"(do, t, _, _)", "1 syntax '(do, t, _, _)'", "no 'wh'"},
		{"(wh, _, _, _)", "1 syntax '(wh, _, _, _)'", "'we'"},
		{"func f() {\nx = 1\nfunc g() {\n}", "1 syntax 'f'", "not closed"},
		{"func f(a {\n}\nf(1, 2)", "1 syntax '{', 2 syntax '}'", "expected ','"},
		{"x = 1\n}", "2 syntax '}'", "closes nothing"},
		{"try {\nf()\n}\nx = 1", "1 syntax 'try {'", "no 'catch'"},
		{"array A\nA = 1", "2 syntax 'A'", "declared an array"},
		{"x = 1\n1 -> 2", "2 undefined-label '1'", "no label"},
		{"B1: x = 1\nB1 -> B7", "2 undefined-label 'B7'", "no label"},
		{"B1: return x\nB2:\nB1 -> B2", "3 syntax 'B2'", "ends with 'return'"},
		{"B1: x = 1\nB2:\nENTRY -> B2", "3 syntax 'B2'", "first block"},
		{"x1 = 1\nL: x2 = φ(x1)\ngoto L", "2 phi-mismatch 'x2 = φ(x1)'", "predecessor of B2: B1, B2"},
		{"x1 = 1\nL: x2 = phi(B1: x1, B3: x2)\ngoto L", "2 phi-mismatch 'x2 = phi(B1: x1, B3: x2)'", "no operand for B2"},
		{"L: x1 = 1\nx2 = φ(x1, x1)\ngoto L", "2 phi-mismatch 'x2 = φ(x1, x1)'", "start of its block"},
		{"x1 = 1\nx2 = φ(B1: x1, x3)", "2 syntax 'x2 = φ(B1: x1, x3)'", "every operand"},
		{"(0) (+, a, b)\n(1) (=, x, (7))", "2 undefined-label '7'", "no triple"},
		{".number real", "1 syntax '.number'", "did you mean '.numbers'?"},
		{".numbers float", "1 syntax '.numbers float'", "real|int64|int32"},
		{".op jf c means goto L", "1 syntax '.op jf c means goto L'", "not among the fields"},
		{"loop: goto lop", "1 undefined-label 'lop'", "did you mean 'loop'?"},
		{"(1) goto (7)", "1 undefined-label '7'", "no statement 7"},
		{"func f() {\nL: nop\n}\nfunc g() {\ngoto L\n}", "5 undefined-label 'L'", "in 'g'"},
		{"1: < a b 1\n2: > a b x", "2 undefined-label 'x'", ""},
		{"L: nop\nL: goto L", "2 duplicate-label 'L'", ""},
		{"(1) nop\n(01) nop", "2 duplicate-label '01'", ""},
		{"func f() { }\nfunc f() { }", "2 duplicate-label 'f'", ""},
		{"f(1)\nfunc f(a, b) { }", "1 call-mismatch 'f'", "'f' takes 2 arguments, but 1 is given"},
		{"param 1\ncall g, 2", "2 call-mismatch 'g'", ""},
		{"FUNCTION f :\nPARAM a\nFUNCTION main :\nARG #1\nARG #2\nx := CALL f\nRETURN x", "6 call-mismatch 'f'", "2 are given"},
		{"a = b = 0", "1 ambiguous-notation 'a = b = 0'", ""},
		{"x = a // 2", "1 ambiguous-notation '// 2'", ""},
		{"b = 1\nx = a // b\ny = a // copy\nz = a; // b", "2 ambiguous-notation '// b'", ""},
		{"([]=, a, i, x)", "1 ambiguous-notation '[]='", ""},
		{"add x, a, b", "1 ambiguous-notation 'add x, a, b'", ""},
		{"(=, x, y, _)", "1 ambiguous-notation '(=, x, y, _)'", ""},
		{"(op: +, result: x, arg1: a, arg2: b)", "1 syntax 'op: +'", ""},
		{"x = 1\n(op: frob, arg1: , arg2: , result: 1)", "2 syntax 'frob'", "unknown operator"},
		{".remark", "1 syntax '.remark'", "'.remark : {T:type}'"},
		{"(getretval, _, _, x)", "1 syntax '(getretval, _, _, x)'", "a call without a result"},
		{"(func, int, _, f)\n(ret, 1, _, _)\n(para, int, _, n)", "3 syntax '(para, int, _, n)'", "a parameter must stand"},
		{"(decr, a, _, x)", "1 syntax '(decr, a, _, x)'", ""},
		{"(dec, a, _, x)", "1 syntax '(dec, a, _, x)'", "other fields"},
		{"nop\ngoto 1\ngoto 2", "2 ambiguous-notation '1'", "where the count starts"},
		{"L0: display {\nLa: int x;\nLb: int x;\n}\nf: func(L0) {\nx <- 1\n}", "6 ambiguous-notation 'x'", "two displays"},
	} {
		f := parse(c.text)
		says := slices.ContainsFunc(f.Problems(), func(p syntax.Problem) bool { return strings.Contains(p.Message.String(), c.says) })
		if got := strings.Join(errorsOf(f), ", "); got != c.want || !says || !f.HasErrors() {
			t.Errorf("%q\nhas %s\nwant %s, saying %q\n%v", c.text, got, c.want, c.says, f.Problems())
		}
	}
}

func TestOpenTargetsAreUnfinishedAndNoErrors(t *testing.T) {
	for _, text := range []string{"100 if a==b goto _\n101 goto 100", "100 (j<,A,C,102)\n101 (j,-,-,0)", "1: < a b 1\n2: = a b _"} {
		f := parse(text)
		if p := f.Problems(); f.HasErrors() || len(p) != 1 || p[0].Code != syntax.CodeOpenTarget || !f.Program().Procedures[0].Broken {
			t.Errorf("%q has %v", text, p)
		}
	}
}

func TestABlockMayBeNamedWithoutAColon(t *testing.T) {
	f := parse("B1\nx = 1\nB2\nB3\nx = 2\nB1 -> B3, B1\nB2 -> B3")
	if got, want := len(f.Program().Procedures[0].Quads), 5; got != want || f.Problems() != nil {
		t.Errorf("%d statements, want %d; %v", got, want, f.Problems())
	}
}

func TestAnErrorBreaksOnlyItsProcedure(t *testing.T) {
	f := parse("func f() {\nx = +\ngoto L\nL: nop\n}\nfunc g() {\nM: nop\n}")
	procedures := f.Program().Procedures
	if got := describe(f.Program()); got != "f() {?; goto @2; nop} g() {nop}" || !procedures[1].Broken || procedures[2].Broken {
		t.Errorf("got %s", got)
	}
	if last := f.Problems()[1]; last.Code != syntax.CodeUnusedLabel || textAt(f, last.Range) != "M" {
		t.Errorf("got %v", last)
	}
}

func TestFixes(t *testing.T) {
	for _, c := range []struct{ text, title, want string }{
		{"x := a + b * c", "Split into quadruples", "t1 := b * c\nx := a + t1"},
		{"(1) T1:=1\r\n(2) x:=(a+b)*-c // sum\r\n", "Split", "(1) T1:=1\r\n(2) T2:=a+b\r\n(2') T3:=-c\r\n(2'') x:=T2*T3 // sum\r\n"},
		{"L: a[i+1] = f(t7 - 1);", "Split", "L: t8 = t7 - 1;\n   t9 = call f(t8);\n   t10 = i + 1;\n   a[t10] = t9;"},
		{"L: if a + 1 < b goto L else goto L", "Split", "L: t1 = a + 1\n   if t1 < b goto L else goto L"},
		{"x := 1\nreturn x * 2", "Split", "x := 1\nt1 := x * 2\nreturn t1"},
		{".first 1\ngoto 3\nx = a - b - c\ngoto 2", "Split", ".first 1\ngoto 4\nt1 = a - b\nx = t1 - c\ngoto 2"},
		{"(1) read a (2) if a=0 goto (4) (3) goto (1) (4) return (5) halt", "Split into one", "(1) read a\n(2) if a=0 goto (4)\n(3) goto (1)\n(4) return\n(5) halt"},
		{"(1)P:=0 (3‘)T1:=T1+4 (12)if I<=20 goto(1)", "Split into one", "(1)P:=0\n(3‘)T1:=T1+4\n(12)if I<=20 goto(1)"},
		{"(1) (2) T0:=3.14 T1:=2*T0", "Split into one", "(1) T0:=3.14\n(2) T1:=2*T0"},
		{"S1:=3/S0 S2:=T - C", "Split into one", "S1:=3/S0\nS2:=T - C"},
		{"  x = 1; y = 2;", "Split into one", "  x = 1;\n  y = 2;"},
		{"loop: goto lop", "Change to 'loop'", "loop: goto loop"},
		{"a = b = 0", "Assign both", "b = 0\na = b"},
		{"a = b = 0", "Compare", "a = b == 0"},
		{"x = a // 2", "Divide", "x = a div 2"},
		{"x = a // 2", "Keep", "x = a; // 2"},
		{"\ufeffnop\ngoto 1", "Add '.first 0'", "\ufeff.first 0\nnop\ngoto 1"},
		{"([]=, x, i, a)", "Add '.op []= x i a", ".op []= x i a means a[i] := x\n([]=, x, i, a)"},
		{"1 jf 2 t1", "Add '.target first", ".target first\n1 jf 2 t1"},
		{"1-(BG,2,a,b)", "Add '.target first", ".target first\n1-(BG,2,a,b)"},
		{"ADD x, a, 1", "Add '.result first", ".result first\nADD x, a, 1"},
		{"x = 1\nt1 = x + 1\njmpif0 t1 L\nL:", "Add '.op jmpif0 c L means ifFalse", ".op jmpif0 c L means ifFalse c goto L\nx = 1\nt1 = x + 1\njmpif0 t1 L\nL:"},
		{"L: if a < b got L", "Change to 'goto'", "L: if a < b goto L"},
		{"call f\nx = RET + 1", "Add '.op", ".op call f means RET := call f\ncall f\nx = RET + 1"},
		{"f(1)\nx = retval + 1", "Assign", "retval = f(1)\nx = retval + 1"},
		{"a = b = c + 1", "Assign both", "b = c + 1\na = b"},
	} {
		f := parse(c.text)
		var fixes []syntax.Fix
		for _, p := range f.Problems() {
			fixes = append(fixes, fix.For(f, p)...)
		}
		i := slices.IndexFunc(fixes, func(fix syntax.Fix) bool { return strings.HasPrefix(fix.Title.String(), c.title) })
		if i < 0 {
			t.Errorf("%q has no fix %q: %v %v", c.text, c.title, f.Problems(), fixes)
			continue
		}
		if fixed := f.Edit(fixes[i].Edits...); fixed.Text() != c.want || fixed.HasErrors() {
			t.Errorf("%q becomes\n%q, want\n%q\n%v", c.text, fixed.Text(), c.want, fixed.Problems())
		}
		if strings.HasPrefix(c.title, "Add") && syntax.Parse(c.text, syntax.Options{RC: fixes[i+1].RCLine}).HasErrors() {
			t.Errorf("%q is not mended by %q", c.text, fixes[i+1].Title)
		}
	}
}

func TestNoSplitWhereItCouldChangeTheMeaning(t *testing.T) {
	for _, text := range []string{"x = n != 0 && s / n > 1", "x = a[i][j]"} {
		if f := parse(text); fix.For(f, f.Problems()[0]) != nil {
			t.Errorf("%q has the fixes %v", text, fix.For(f, f.Problems()[0]))
		}
	}
}

func TestAFileThatIsNotQuadruples(t *testing.T) {
	problems := parse(strings.Repeat("#include <stdio.h>\nfor (i = 0; i < n; i++) {\n  sum += a[i]->next;\nwhile (1) puts(s);\n}\n", 1000)).Problems()
	if n := len(problems); n > 6 || !strings.Contains(problems[n-1].Message.String(), "may not be quadruples") {
		t.Errorf("got %d problems, ending with %v", n, problems[n-1])
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return "x = " + strings.Repeat("(", depth) + "a" + strings.Repeat(")", depth) }
	for text, says := range map[string]string{"x = " + strings.Repeat("a", 64<<10): "64 KB", nested(257): "256 deep"} {
		f := parse(text + "\ny = 1")
		if p := f.Problems(); len(p) != 1 || !strings.Contains(p[0].Message.String(), says) || describe(f.Program()) != "?; y = 1" {
			t.Errorf("want %q, got %v", says, p)
		}
	}
}
