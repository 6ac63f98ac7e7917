package lower_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"quad/analysis/pipeline"
	"quad/ir/lower"
	"quad/ir/syntax"
)

type sample struct{ language, source, want string }

// behaviours are sources that gcc cannot judge, with what they write for the input "3 4 5".
var behaviours = []sample{
	{"c", `void f(int n) { if (n) throw; printf("%d", 1); }
		int main() { int x = 5;
			for (int i = 0; i < 3; i++) try { try { f(i); continue; } catch (...) { if (i == 2) throw; x++; } } catch () { x *= 10; }
			try { } catch () { x = 0; }
			printf("%d", x); }`, "1 60"},
	{"c", `int f() { throw; } int x = 1; try { x = f(); x = 2; } catch () { try { f(); } catch () { x += 10; } } printf("%d", x);`, "11"},
	{"c", `void f() { throw; } int main() { int n = 0; try { while (n < 2) { n++; if (n == 2) f(); } n = 9; } catch () { } printf("%d", n); }`, "2"},
	{"c", `int main() { printf("%d", 1); exit(0); printf("%d", 2); }`, "1"},
	{"c", `scanf("%d %d", &n, &a[n]); x = n / 2; y = 0.5 * n; printf("%d %f %d", x, y, a[0]);`, "1 1.5 4"},
	{"c", `int n; int twice() { return 2 * n; } n = 4; printf("%d", twice());`, "8"},
	{"c", `main() { printf("%d", later(3) / 2); } int later(int n) { return n; }`, "1"},
	{"c", `double d[1]; x = d[0]; x = 3; y = 2.5; z = (int)y; printf("%d %d", x / 2, z);`, "1 2"},
	{"c", strings.Repeat("if (!x) {", 255) + `printf("%d", 1);` + strings.Repeat("}", 255), "1"},
	{"c", `float f = 1.5f; printf("%f", f / 2);`, "0.75"},
	{"c", `printf("a \"b\" // c\\ %d%%\n\nd", 1);`, `a "b" // c\ 1 % d`},
	{"c", "\uFEFFint\u00A0x = 2 × 3；\r\n// note\rprintf(\"%d\", x − 1);", "5"},
	{"pascal", "write(7 / 2, 7 div 2, -7 div 2, -7 mod 2, 1e2)", "3.5 3 -3 -1 100"},
	{"pascal", "read a\nread b\nwhile b <> 0 do begin r := a mod b; a := b; b := r end\nwrite a", "1"},
	{"pascal", "read(n); for i := 1 to n do n := n + 1; write(n)", "6"},
	{"pascal", "i := 2; for i := 1 to i do write(i); for i := 3 to 2 do write(0); for i := 2 downto 1 do write(i)", "1 2 2 1"},
	{"pascal", "read(i, A[i]); write(A[3], a[I])", "4 4"},
	{"pascal", "T1 := 2; T2 := T1 * 3 + T1 * 4; write(T1, T2)", "2 14"},
	{"pascal", "n := 0; repeat n := n + 1; if n = 2 then write(0) else write(n) until (n >= 3) or not (n < 9)", "1 0 3"},
	{"pascal", "i := 0; if (i <> 0) and (1 / i > 0) then write(1) else if i = 0 then write(2); halt; write(3)", "2"},
	{"pascal", `Program Table(input, output); { a whole program }
		CONST N = 3; Half = 1 / 2;
		VAR m: array[0..N, -1..1] of integer; v: array[1..2] of array[1..2] of real; i, j: integer; x: real; big: boolean;
		BEGIN
			for i := 0 to N do for j := -1 to 1 do m[i, j] := 10 * i + j; (* fill *)
			v[2][1] := m[N][-1]; x := v[2, 1] * Half; big := x > 14;
			if big then writeln('it''s ', x:6:2, m[0, 1], m[2, 0]); writeln
		END.`, "it's 14.5 1 20"},
}

func TestBehaviour(t *testing.T) {
	for i, c := range behaviours {
		for _, form := range lower.Forms() {
			t.Run(fmt.Sprint(i, form), func(t *testing.T) {
				plain := read(t, lowered(t, c.source, lower.Options{Language: c.language, To: form, Comments: true}))
				for _, file := range []*syntax.File{plain, optimised(t, plain, pipeline.Default), optimised(t, plain, pipeline.O2)} {
					if got := strings.Join(strings.Fields(run(t, file, "3 4 5")), " "); got != c.want {
						t.Errorf("wrote %q, want %q\n%s", got, c.want, file.Text())
					}
				}
			})
		}
	}
}

// refusals mark the place of each error with ‸.
var refusals = []sample{
	{"c", "int x;\n‸struct point { int x; };", "struct is not supported"},
	{"c", "‸template <class T> T f(T x);", "template is not supported"},
	{"c", "‸class A { A() {} };", "class is not supported"},
	{"c", "‸Point(1) { }", "a constructor, or a function without a type, is not supported"},
	{"c", "void f() { ‸longjmp(env, 1); }", "longjmp is not supported"},
	{"c", "‸Point::Point() { }", "a constructor is not supported"},
	{"c", "int *p = (int *)‸malloc(9 * sizeof(int));", "malloc is not supported"},
	{"c", "‸cout << x;", "cout is not supported"},
	{"c", "‸using namespace std;", "using is not supported"},
	{"c", "int f(‸bool b);", "bool is not supported"},
	{"c", "‸unsigned x;", "unsigned is not supported"},
	{"c", "int ‸long x;", "long is not supported"},
	{"c", "x = (‸char)y;", "char is not supported"},
	{"c", "x = ‸1u - 2;", "the unsigned constant 1u is not supported"},
	{"c", "x = ‸1L << 40;", "the long constant 1L is not supported"},
	{"c", "int x; x = x < ‸0x80000000;", "0x80000000 is not an int"},
	{"c", "x = ‸-2147483648 / 2;", "-2147483648 is not an int"},
	{"c", "x = ‸09;", "'09' is not a number"},
	{"c", "x = -1 < ‸sizeof(int);", "sizeof is unsigned"},
	{"c", "x = (‸sizeof(int) - 5) / 2;", "sizeof is unsigned"},
	{"c", "int n, a[n]; n = ‸sizeof a;", "the size of this array of int is not known"},
	{"c", "int n, a‸[n][n];", "a row whose length is not a constant is not supported"},
	{"c", "int a[2] = {1, 2, ‸3};", "more initial values"},
	{"c", "int a[2] = {‸[1] = 2};", "a designated initialiser is not supported"},
	{"c", "int a‸[1 << 30];", "larger than 2 GB"},
	{"c", "void ‸*p;", "a pointer to void is not supported"},
	{"c", "int (‸*f)(int);", "a pointer to a function is not supported"},
	{"c", "int x; double *p = (double *)‸&x;", "converting pointer to int to pointer to real is not supported"},
	{"c", "void f(int n) { static int ‸x = n; }", "needs a constant"},
	{"c", "const int n = 1; ‸n++;", "n cannot be assigned"},
	{"c", "int f() { return ‸y; }", "y is not declared"},
	{"c", "int f(int a); x = ‸f(1, 2);", "the number of arguments of f is 1, not 2"},
	{"c", "int main() { ‸f(1); } int f(double x) { return x; }", "f must be declared with its parameters"},
	{"c", "x = ‸sqrt(2.0);", "sqrt is not supported"},
	{"c", `int x; while (‸scanf("%d", &x) == 1);`, "using the result of scanf is not supported"},
	{"c", `int x; scanf(‸"%d,", &x);`, "text between the numbers of scanf is not supported"},
	{"c", `int x; scanf("%d", ‸x);`, "%d needs a pointer to int"},
	{"c", `printf(‸"%x", 1);`, "%x in printf is not supported"},
	{"c", `printf("%d", ‸1.5);`, "%d cannot print this real"},
	{"c", `printf(‸"%d %d", 1);`, "the number of values in this format is 2"},
	{"c", "#define ‸MAX(a, b) a", "a macro with parameters is not supported"},
	{"c", "‸#ifdef X", "#ifdef is not supported"},
	{"c", "‸throw 1;", "throw with a value is not supported"},
	{"c", "try { } catch (‸int e) { }", "catch with a value is not supported"},
	{"c", "switch (x) { case 1: ‸case 2 - 1: ; }", "already has this case"},
	{"c", "goto ‸away;", "there is no label away"},
	{"c", "switch (x) { default: ‸continue; }", "continue is outside any loop"},
	{"c", "x = 1‸\ny = 2;", "expected ';' before 'y'"},
	{"c", "x = INT_MAX‸\n", "expected ';' before the end"},
	{"c", "x = 1; ‸/* open", "no closing */"},
	{"c", "x = a[i]‸[j];", "an array of several ranks, must be declared"},
	{"c", "x = " + strings.Repeat("(", 256) + "‸" + strings.Repeat("(", 1<<20), "nested more than 256 deep"},
	{"c", strings.Repeat("{", 256) + "‸" + strings.Repeat("{", 1<<20), "nested more than 256 deep"},
	{"c", strings.Repeat("if (x) ", 2000) + "‸" + strings.Repeat("if (x) ", 1<<20), "nested more than 2000 deep"},
	{"c", "x = y" + strings.Repeat("+y", 10_000) + "‸" + strings.Repeat("+y", 1<<20), "chains more than 10000"},
	{"c", "#define A B B B B B B\n#define B C C C C C C\n#define C D D D D D D\n#define D 1 1 1 1 1 1\nx = ‸A;", "this macro grows"},
	{"pascal", "x := 1;\n‸case x of 1: end", "case is not supported"},
	{"pascal", "var x: integer;\n‸procedure p; begin end;", "procedure is not supported"},
	{"pascal", "var c: ‸char;", "char is not supported"},
	{"pascal", "x := ‸sqrt(2)", "sqrt is not supported"},
	{"pascal", "var i: integer; begin i := 1 ‸/ 2 end.", "this is real, but int is needed"},
	{"pascal", "var i: integer; begin ‸j := 1 end.", "j is not declared"},
	{"pascal", "for i := 1 to 2 do ‸i := 5", "i cannot be assigned"},
	{"pascal", "if a < b ‸and c < d then x := 1", "needs brackets"},
	{"pascal", "if a < b then x := 1; ‸else x := 2", "no ';' before else"},
	{"pascal", "x ‸= 1", "expected ':='"},
	{"pascal", "x := A[i‸, j]", "an array of several ranks must be declared"},
	{"pascal", strings.Repeat("begin ", 256) + "‸" + strings.Repeat("begin ", 1<<20), "nested more than 256 deep"},
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		before, after, _ := strings.Cut(c.source, "‸")
		place := fmt.Sprintf("line %d, column %d: ", strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n"))
		text, err := lower.Source(before+after, lower.Options{Language: c.language})
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q gave %q, %v; want %s%s", c.source, text, err, place, c.want)
		}
	}
}

func TestUnknownOptions(t *testing.T) {
	for _, o := range []lower.Options{{Language: "ada"}, {Language: "c", To: "triples"}} {
		if _, err := lower.Source("", o); err == nil || !strings.Contains(err.Error(), cmp.Or(o.To, o.Language)) {
			t.Errorf("%+v gave %v", o, err)
		}
	}
}

// samples gives the short sources of these tests in a language.
func samples(language string) []string {
	var sources []string
	for _, c := range slices.Concat(behaviours, refusals) {
		if c.language == language && len(c.source) < 1000 {
			sources = append(sources, strings.Replace(c.source, "‸", "", 1))
		}
	}
	return sources
}

// awkwardNames are words that mean something in one notation of quadruples or another.
const awkwardNames = `t1 T_2 tmp3 _ __ L1 L0 Lx x end begin minus uminus not and or div mod real addr alloc call param par arg
	read write print input output in out halt nop jmp jg j label LABEL func FUNCTION display global array pointer var local
	True nil None incr decr DEC IF ifFalse IfZ GOTO Return ret RET REF CV Try Catch Throw wh ie el we pro sys op arg1 result
	begin_block end_block BeginFunc inf NaN e1 Ж 数`

func TestAnyNameReadsBack(t *testing.T) {
	uses := []string{
		`int N = 6, k; N = N - 1; k = N; k = -N + k * N; if (N) N /= 2; if (N < k) scanf("%d", &N); printf("%d", N); printf("%d", k);`,
		`int N[2]; void f(int *p) { *p = 20; } void g() { N[1] = 3; f(N); } g(); printf("%d %d", N[1], *N);`,
		`int f(int *N, int n) { *N = n; N[1] = *N - 17; return N[1]; } int a[2]; printf("%d", f(a, 20)); printf("%d", a[0]);`,
		`int f(int N) { return N; } int k = f(3); printf("%d %d", k, 20);`,
		`int N(int n) { printf("%d", n); return 20; } int k = N(3); N(k);`,
		`void N() { printf("%d", 3); } N(); printf("%d", 20);`,
		`int k = 3; N: printf("%d", k); k += 17; if (k < 30) goto N;`,
	}
	for _, name := range strings.Fields(awkwardNames) {
		for _, use := range uses {
			source := strings.ReplaceAll(use, "N", name)
			for _, form := range lower.Forms() {
				t.Run(name, func(t *testing.T) {
					text := lowered(t, source, lower.Options{Language: "c", To: form})
					if got := strings.Fields(run(t, read(t, text), "3")); !slices.Equal(got, []string{"3", "20"}) {
						t.Errorf("wrote %v\n%s", got, text)
					}
				})
			}
		}
	}
}
