package syntax_test

import (
	"strings"
	"testing"

	"quad/ir"
	"quad/ir/syntax"
)

// Each row is a meaning, and then texts that all have it.
var readings = [][]string{
	{"x = a", "x := a", "x=a;", "x <- a", "x ← a", "x：＝a", "(3) x := a", "3) x := a", "3. x := a", "3: x := a", "100 x := a", "(3') x := a",
		"[3] x := a", "L1: L2: x := a // copy", "x := a # copy", "x := a /* copy */", "(:=, a, _, x)", "(=,a,,x)", "(= a _ x)", "=\ta\tNULL\tx",
		"= a - x", "7: :=, a, _, x", "7 : := a _ x", "7~:=~a~None~x", "| 7 | = | a | | x |", "(7, =, a, -, x)", `["=", "a", "", "x"],`,
		"('=', 'a', None, 'x')", "(ASSIGN, a, --, x)", "<=, a, _, x>", "7;=;a;;x", "7,=,a,,x", "（=，a，_，x）", "(mov, a, _, x)",
		`"7" "=" "a" "" "x"`, "#7 (=, a, , x)", "x = a    ; keep it", "\x1b[1;32mx\x1b[0m := a"},
	{"x = + a b", "x:=a+b", "(+, a, b, x)", "100(ADD,a,b,x)", "+ a b x", "add\ta\tb\tx", "5: +, a, b, x", "++ a b x"},
	{"x = - a -7", "x = a - -7", "x = a − −7", "x := a - #-7", "(-, a, -7, x)", "- a -7 x"},
	{"x = * a b", "x = a × b", "x=a*b", "* a b x", "(MUL, a, b, x)"},
	{"x = / a b", "x = a / b", "x = a DIV b", "(DIV, a, b, x)", "/ a b x"},
	{"x = div a b", "x = a div b", "(div, a, b, x)", "(//, a, b, x)", "3: //, a, b, x"},
	{"t1 = div a b", "3: // a b t1"},
	{"", "// compute into t1", "//, a", "# 1. first", "; a remark", "-----", "```", "L1:", "117:", "(label, _, _, L1)", "LABEL L1 :", "(_L0:, _, _, _)", "L1"},
	{"x = mod a b", "x := a mod b", "x = a %b", "(%, a, b, x)"},
	{"x = | a b", "x = a | b", `| \| | a | b | x |`, "| a b x"},
	{"x = <= a b", "x = a ≤ b", "(<=, a, b, x)", "<= a b x", "(LE, a, b, x)"},
	{"x = < a -1", "x = a<-1", "x<-a<-1"},
	{"x = == a b", "x := a = b", "x = a == b", "(EQL, a, b, x)"},
	{"x = and a b", "x = a && b", "x = a AND b"},
	{"x = minus a", "x = -a", "x = minus a", "x = uminus(a)", "(uminus, a, _, x)", "(@, a, _, x)", "(-, a, _, x)", "(-, _, a, x)", "(NEG, a, -, x)"},
	{"x = real a", "x = (float) a", "x = inttoreal a", "x = real(a)", "(itof, a, _, x)"},
	{"x = int -3", "x = int -3"},
	{"x = - int 3", "x = int - 3", "x = int-3"},
	{"x = mod minus 2", "x = minus mod 2"},
	{"end = 1; if = + goto call", "end := 1\nif := goto + call"},
	{"x = + x 1", "incr(x, x)", "x++", "x += 1", "(++, x, _, _)", "(+=, 1, _, x)"},
	{"x = 1", "x = true", "x = #1", "x = 0x1", "x := 1.0"},
	{"x = 1e-9", "x = 1e-9"},
	{`x = "a // b\n"`, `x = "a // b\n"`, `x = “a // b\n”`, `(=, "a // b\n", _, x)`},
	{"%1 = + α $_t.1", "%1 = α + $_t.1", "+ α $_t.1 %1"},
	{"x = =[] &a i", "x := a[i]", "x = *(a + i)", "(=[], a, i, x)", "(=, a[i], _, x)", "(=, (a|i), _, x)"},
	{"[]= &a i x", "a[i] := x", "*(a + i) = x ;", "(=, x, _, a[i])", "([]=, x, _, a[i])"},
	{"$1 = + &a i; []= $1 2; x = + *$1 1", "1: array, a, i, $1\n2: :=, 2, -, [$1]\n3: +, [$1], 1, x"},
	{"x = 1; y = 2", "[('=', '1', '', 'x'),\n ('=', '2', '', 'y')]", "[[\"=\", 1, null, \"x\"],\n[\"=\", 2, null, \"y\"]]"},
	{"x = =[] &a &b", "(8) x := a[addr(b)]"},
	{"write a none 0", "write a, none, nil"},
	{"x = =[] p", "x := *p", "(=, *p, _, x)"},
	{"[]= p x", "*p := x", "(:=, x, _, *p)"},
	{"x = + *p &q", "x := *p + &q", "x := *p + addr(q)"},
	{"p = + &a i", "p = &a[i]"},
	{"p = alloc 4; x = =[] p 1; free p; DEC &a 40", "p := alloc 4\nx := p[1]\nfree p\nDEC a 40"},
	{"x = =[] p 1", "pointer p\nx := p[1]"},
	{"if < a b @0", "L: if a < b goto L", "(1) IF a<b GOTO(1)", "L: if (a < b) then go to L", "L: jl a, b, L", "1 (j<, a, b, 1)", "1: < a b 1",
		"L: (IF_LESS, a, b, L)", "L: (<, a, b, L)", "L: (if, a < b, _, L)", ".first 0\nif a < b goto 0"},
	{"not if < a b @1", "ifFalse a < b goto L\nL:", "if !(a < b) goto L\nL:", "7: ifFalse a < b goto 8"},
	{"if a @0", "L: if a goto L", "L: jnz a, L", "1 (jnz, a, _, 1)", "1 (j, a, , 1)", "L: (if, a, goto, L)", "1~gotov~a~None~1"},
	{"not if a @0", "L: IfZ a Goto L ;", "L: if ! a goto L", "L: if not a goto L", "1 (jez, a, _, 1)", "L: (JUMP FALSE CONDITION, a, _, L)", "L:\tJUMP FALSE\ta\t\tL"},
	{"if t @0", "L:\nif t\nGOTO L"},
	{"not if == a b @0", "L:\na == b\nBZ L", ".op BNZ L means ifFalse flag goto L\nL:\na == b\nBNZ L"},
	{"if == a b @0", ".op BNZ L means if flag goto L\nL:\na == b\nBNZ L", "L: cmp a, b\nje L"},
	{"t = < a b; not if t @7; not if c @5; x = 1; goto @6; x = 2; goto @0",
		"(wh,_,_,_)\n(<,a,b,t)\n(do,t,_,_)\n(if,c,_,_)\n(=,1,_,x)\n(el,_,_,_)\n(=,2,_,x)\n(ie,_,_,_)\n(we,_,_,_)"},
	{"x = call f a 2", "x := call f(a, 2)", "x = f(a,2);"},
	{"param a; x = call f /1", "param a\nx := call f, 1", "parm a\ncall f , 1 , x", "(para, a, _, _)\n(call, f, 1, x)", "push a\nx = call(f, 1)"},
	{"param a; x = call f /?", "par a CV _\npar x RET _\ncall f _ _", "PushParam a ;\nx = LCall f ;\nPopParams 4 ;", "(PARAM, a, _, 0)\n(call, f, _, x)"},
	{"x = read; write x 2; halt", "read x\nwrite x, 2\nhalt", "x = call read\nprint(x, 2)\nLCall _Halt", "(in, x, _, _)\n(out, x, 2, _)\n(sys, _, _, _)"},
	{"call print x print(a) {}", "print(x)\nfunc print(a) { }"},
	{"call f @2; throw @2; catch @4; call g", "try {\nf();\nthrow\n} catch() {\ng();\n}", "Try {\nf()\nthrow\n}\ncatch {\ng()\n}"},
	{"f(a, b) {return a}", "func f(int a, b) {\nreturn a\n}", "func f(a, b)\n{\nreturn a\n}", "FUNCTION f :\nPARAM a\nPARAM b\nRETURN a",
		"f:\nBeginFunc 8 (a, b) ;\nReturn a ;\nEndFunc ;", ".params f a b\n(f, _, _, _)\n(ret, a, _, _)", "func f(a, b):\nreturn a\nendfunc", "function f(a: int, b) -> int\nreturn a\nend function", "int f()\npara int a\npara int b\nret a",
		"L0: display {\nLa: int a;\nLb: int b;\n}\nf: func(L0, int, @1) {\nreturn La\n}"},
	{"f {return a} main {call f /?}", "f:\nreturn a\nmain:\ncall f", "(f,_,_,_)\n(ret,a,_,_)\n(main,_,_,_)\n(call,_,_,f)",
		"1: begin_block f _ _\n2: retv a _ _\n3: end_block f _ _\n4: begin_block main _ _\n5: call f _ _\n6: end_block main _ _",
		"func begin f\nreturn a\nfunc end\nfunc begin main\ncall f\nfunc end", "(pro f _ _)\n(rt _ _ a)\n(ep _ _ _)\n(begin_main _ _ _)\n(call f _ _)"},
	{"goto @1 f {return} main {halt}", "1 (j,_,_,4)\n2 (f,_,_,_)\n3 (ret,_,_,_)\n4 (main,_,_,_)\n5 (sys,_,_,_)"},
	{"goto @1; call f /? f {return}", "goto L0\nf:\nreturn\nL0:\ncall f"},
	{"main {param a; x = 1; call f /1}", "function main:\nparam a\nx = 1\ncall f, 1"},
	{"main() {x = 1}", "VTable A =\n  _A.f,\n;\nmain:\nBeginFunc 4 ()\nx = 1\nEndFunc"},
	{"1[1 2]; 2[0]; 3[]", "1 -> 2, 3\n2 → 1"},
	{"not if c @1; x = =[] &a 0", ".op jf L c means ifFalse c goto L\n.op first v x means x := v[0]\n1 jf 2 c\n2 (FIRST, a, _, x)"},
	{"x = a", "4-(=,a,,x)", "op,arg1,arg2,result,colour\n=,a,,x,red", "4 --> ['=', 'a', '$', 'x']", "('=', 'a', ' ', 'x')", "(Operator: =, Operand1: a, Operand2: , Result: x)", "(op==, arg1=a, arg2=_, res=x)",
		`{"op": "=", "arg1": "a", "arg2": null, "result": "x"},`, "(const, int, _, x)\n(glob, a, _, _)\n(=, a, n/a, x)"},
	{"x = - a b; y = x; if < x y @0", "No. op result arg1 arg2\n1 - x a b\n2 = y x _\n3 j< 1 x y", "# | Op | Result | Arg1 | Arg2\n1 | - | x | a | b\n2 | = | y | x |\n3 | < | 1 | x | y",
		"quad# opcode result arg1 arg2 label line\n1: sub x a b 7\n2: assign y x 7\n3: if_less x y 1 8",
		"no,op,arg1,arg2,result,comment\n1,-,a,b,x,the difference\n2,=,x,,y,\n3,j<,x,y,1,again", "1 (-, a, b, x, _)\n2 (=, x, _, y, _)\n3 (j<, x, y, _, 1)"},
	{"x = 1; y = 2", "x = 1\n# op arg1 arg2 result\ny = 2"},
	{"not if a @0", "L: if False a goto L", "L: if a false goto L", "L: if a FALSE L", "L: (JMP_FALSE, a, _, L)"},
	{"if a @0", "L: IF a TRUE GOTO L", "L: (if, a, true, L)"},
	{"if 0 @0", "L: if false goto L", "L: if false then go to L"},
	{"x = < a b; if >= x 1 @0", "L: x = a LT b\nif x ge 1 goto L"},
	{`f(n) {x = read; write x; write "Your turn:"}`, "func,int,,f\nparam,int,,n\nscanf,,int,x\nprintf,,x,int\nprintf,Your turn:,,"},
	{"t'1 = * b c; x = + a t'1", "x := a + b * c", "x = a + (b * c);"},
	{"t'1 = minus x; return t'1", "return - x"},
	{"x = 1; halt", "x = 1; halt"},
	{"RET = call f /?; x = RET", ".op call f means RET := call f\ncall f\nx = RET", ".op CALL f means RET := call f\n(CALL, f, _, _)\n(GETRETVAL, _, _, x)"},
	{"x = call f /?", "call f\nx = RET", "(CALL, f, _, _)\n(GETRETVAL, _, _, x)"},
	{"x = + a b", "result op arg1 arg2\nx + a b", ".op add x a b means x := a + b\nadd x, a, b"},
}

func TestNotations(t *testing.T) {
	for _, row := range readings {
		for _, text := range row[1:] {
			mustRead(t, text, row[0])
		}
	}
}

func TestEveryOrdinaryWayToSaveAFile(t *testing.T) {
	const want = "a = read; if < a 0 @4; a = - a 1; goto @1; write a"
	files := []string{
		"(1) read a\n(2) if a < 0 goto (5)\n(3) a := a - 1\n(4) goto (2)\n(5) write a\n",
		"1 (read, _, _, a)\n2 (j<, a, 0, 5)\n3 (-, a, 1, a)\n4 (j, _, _, 2)\n5 (write, a, _, _)\n",
		"1  read  _  _  a\n2  j<  a  0  5\n3  -  a  1  a\n4  j  _  _  2\n5  write  a  _  _\n",
	}
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	around := func(before, after string) func(string) string {
		return func(text string) string { return before + text + after }
	}
	ways := []func(string) string{
		strings.TrimSpace, replace("\n", "\r\n"), replace("\n", "\r"), replace("\n", "\r\r\n"), replace("\n", " \t\n\n  "), replace("\n", ";\n"),
		replace(" ", "\t"), replace(" ", "\u00a0"), replace(" ", "\u3000"), replace("read", "READ", "if", "If", "goto", "GOTO", "j", "J", "write", "Write"),
		replace("(", "（", ")", "）", ",", "，", ":=", "：＝", "-", "−", "<", "＜", "1", "１"), replace("\n", " // caf\xe9\n"),
		around("\ufeff", "\x1a"), around("=== Generated Quadruples ===\n\n", "-------\nsize of quats is : 5\n"),
		around("Three Address Code:\n", "Compilation successful!"), around("四元式如下：\n", ""), around("Quadruples\n", ""),
		around("Example 3.2\n", ""), around("$ ./a.out < in.c\n", "请按任意键继续. . .\n"), replace("\n", "\n• "), replace("_", "―"), replace("_", `\_`), replace("(j<", "(j <"),
		around("Parsing test.c\nx = y + + 3;\nNo.  Op  Arg1  Arg2  Result\n----\n", ""), around("```text\n", "```\n"),
	}
	for _, file := range files {
		for _, way := range ways {
			mustRead(t, way(file), want)
		}
	}
	mustRead(t, "| # | op | arg1 | arg2 | result |\n|---|:--|--|--|--|\n| 1 | + | a | b | x |\n", "x = + a b")
	mustRead(t, "| **op** | **arg1** | **arg2** | **result** |\n| + | a | b | x |\n", "x = + a b")
	mustRead(t, "╔══╗\n║ + ║ a ║ b ║ x ║\n╚══╝\n", "x = + a b")
	mustRead(t, "op,arg1,arg2,result\n\"+\",\"a\",\"b\",\"x\"\n,,,\n", "x = + a b")
}

func TestNumberModes(t *testing.T) {
	for text, want := range map[string]ir.Numbers{
		"x := 1": ir.Reals, "x = 1": ir.Int64, "(:=, 1, _, x)": ir.Int64, "func f() {\nx := 1\n}": ir.Int64,
		"FUNCTION main :\nx := #1": ir.Int32, "function main :\nx := #1": ir.Int32, ".numbers int32\nx := 1": ir.Int32,
	} {
		if got := parse(text).Program().Procedures[0].Numbers; got != want {
			t.Errorf("%q has the numbers %v, want %v", text, got, want)
		}
	}
	mustRead(t, ".numbers int32\nx := 4294967297", "x = 1")
}

func TestOptionsOverrideDirectivesWhichOverrideTheRC(t *testing.T) {
	const rc = "// ours\r\n.numbers real\r\n.live-out a\r\n.temps r*\r\n.disable dead-assignment\r\n"
	reading := func(text string, o syntax.Options) (ir.Numbers, string) {
		o.RC = rc
		top := syntax.Parse(text+"a = b + c", o).Program().Procedures[0]
		for _, v := range top.Vars {
			if v.Is(ir.LiveOut) {
				return top.Numbers, v.Name
			}
		}
		return top.Numbers, ""
	}
	const directives = ".numbers int32\n.live-out b\n"
	if numbers, live := reading("", syntax.Options{}); numbers != ir.Reals || live != "a" {
		t.Errorf(".quadrc gives %v and %s", numbers, live)
	}
	if numbers, live := reading(directives, syntax.Options{}); numbers != ir.Int32 || live != "b" {
		t.Errorf("directives give %v and %s", numbers, live)
	}
	if numbers, live := reading(directives, syntax.Options{Numbers: ir.Int64, LiveOut: "c"}); numbers != ir.Int64 || live != "c" {
		t.Errorf("options give %v and %s", numbers, live)
	}
	f := syntax.Parse("r1 = 1 // quad:ignore a, b\nx = \"quad:ignore c\"", syntax.Options{RC: rc})
	if !f.Program().Procedures[0].Vars[1].Is(ir.Temp) || !f.Silenced("dead-assignment", 1) || !f.Silenced("b", 0) || f.Silenced("b", 1) || f.Silenced("c", 1) {
		t.Error(".temps, .disable or quad:ignore is not followed")
	}
}

func TestSharedNames(t *testing.T) {
	mustRead(t, "global p, A\nfunc f() {\np = alloc 1\ng(A)\n}\nfunc g(q) {\nx = p[0]\ny = A[0]\n}",
		"f() {p = alloc 1; call g &A} g(q) {x = =[] p 0; y = =[] &A 0}")
	mustRead(t, "global A\nfunc f(A) {\nA = 1\n}\nfunc g() {\nx = A[0]\n}", "f(A) {A = 1} g() {x = =[] &A 0}")
	mustRead(t, "p = &x\nmain:\ny = p[0]", "p = &x main {y = =[] p 0}")
	mustRead(t, "L0: display {\nLa: int x;\n}\nL1: display {\nLb: int x;\n}\nf: func(L0, L1) {\nLb <- La\n}", "f(La) {Lb = La}")
	if got := output(t, parse("g = 1\nparam 2\ncall f\nwrite g\nfunc f(a)\ng = g + a\nendfunc"), ""); got != "3" {
		t.Errorf("a marked procedure does not see the top level's variable: it wrote %s", got)
	}
}
