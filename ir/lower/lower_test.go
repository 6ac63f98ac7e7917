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
			printf("%d", x); }`, "160"},
	{"c", `int f() { throw; } int x = 1; try { x = f(); x = 2; } catch () { try { f(); } catch () { x += 10; } } printf("%d", x);`, "11"},
	{"c", `void f() { throw; } int main() { int n = 0; try { while (n < 2) { n++; if (n == 2) f(); } n = 9; } catch () { } printf("%d", n); }`, "2"},
	{"c", `int main() { printf("%d", 1); exit(0); printf("%d", 2); }`, "1"},
	{"c", `scanf("%d %d", &n, &a[n]); x = n / 2; y = 0.5 * n; printf("%d %f %d", x, y, a[0]);`, "1 1.500000 4"},
	{"c", `int n; int twice() { return 2 * n; } n = 4; printf("%d", twice());`, "8"},
	{"c", `main() { printf("%d", later(3) / 2); } int later(int n) { return n; }`, "1"},
	{"c", `double d[1]; x = d[0]; x = 3; y = 2.5; z = (int)y; printf("%d %d", x / 2, z);`, "1 2"},
	{"c", strings.Repeat("if (!x) {", 255) + `printf("%d", 1);` + strings.Repeat("}", 255), "1"},
	{"c", `int abs(int n) { return 7; } int putchar(int c) { return c; } printf("%c%g", 'x', fabs(-2.5) + abs(1));`, "x9.5"},
	{"c", `printf("a \"b\" // c\\ %d%%\n\nd", 1);`, `a "b" // c\ 1% d`},
	{"c", "\uFEFFint\u00A0x = 2 × 3；\r\n// note\rprintf(\"%d\", x − 1);", "5"},
	{"pascal", "write 7 / 2, 7 div 2, -7 div 2, -7 mod 2, 1e2", "3.5 3 -3 -1 100"},
	{"c", `int n = 2; int g[3][n]; int last() { return g[2][1]; }
		int trace(int k, double a[k][k]) { double s = 0; while (k--) s += a[k][k]; return s; }
		int second(int (*p)[n]) { return (*(p + 1))[0]; }
		double fixed[2][2] = {{1, 2}, {3, 4}}; int c[n][n + 1][n];
		for (int i = 0; i < 6; i++) { g[i / 2][i % 2] = i; c[1][i / 2][i % 2] = i; c[0][i / 2][i % 2] = 9; }
		printf("%d ", second(g)); n = 7; printf("%d %d %d %d", last(), trace(2, fixed), c[1][0][1], c[1][2][0]);`, "2 5 5 1 4"},
	{"c", `scanf("%d", &a); if (¬(a ≤ 2) ∧ a ≠ 4 ∨ a < 0) printf("y")`, "y"},
	{"pascal", "read a, b, c; while a<b and b<c do a:=a+1; if not a<b ∧ ¬(c=1) then write a; if c<1 or (a<c) and a+1=c then write sqrt(a), abs(-c)", "4 2 5"},
	{"pascal", "var p, q, r: boolean; begin write p = q and r, not p = q, (p = q) and r end", "true false false"},
	{"pascal", "y := 20; writeln('rate %d ', y)", "rate %d 20"},
	{"c", `a = 1; b = 2; y = ~(a < b); name = first; printf("%d %d %d", y, zero + 1, falso + verdadero);`, "-2 1 0"},
	{"pascal", "write(1 < 2, 2 < 1:6)", "true false"},
	{"pascal", "read a\nread b\nwhile b <> 0 do begin r := a mod b; a := b; b := r end\nwrite a", "1"},
	{"pascal", "read(n); for i := 1 to n do n := n + 1; write(n)", "6"},
	{"pascal", "i := 2; for i := 1 to i do write(i); for i := 3 to 2 do write(0); for i := 2 downto 1 do write(i)", "1221"},
	{"pascal", "read(i, A[i]); write(A[3], a[I])", "44"},
	{"pascal", "T1 := 2; T2 := T1 * 3 + T1 * 4; write(T1, T2)", "214"},
	{"pascal", "n := 0; repeat n := n + 1; if n = 2 then write(0) else write(n) until (n >= 3) or not (n < 9)", "103"},
	{"pascal", "i := 0; if (i <> 0) and (1 / i > 0) then write(1) else if i = 0 then write(2); halt; write(3)", "2"},
	{"pascal", `Program Table(input, output); { a whole program }
		CONST N = 3; Half = 1 / 2;
		VAR m: array[0..N, -1..1] of integer; v: array[1..2] of array[1..2] of real; i, j: integer; x: real; big: boolean;
		BEGIN
			for i := 0 to N do for j := -1 to 1 do m[i, j] := 10 * i + j; (* fill *)
			v[2][1] := m[N][-1]; x := v[2, 1] * Half; big := x > 14;
			if big then writeln('it''s ', x:6:2, m[0, 1], m[2, 0]); writeln
		END.`, "it's 14.50120"},
}

func TestBehaviour(t *testing.T) {
	for i, c := range behaviours {
		for _, form := range lower.Forms() {
			t.Run(fmt.Sprint(i, form), func(t *testing.T) {
				plain := read(t, lowered(t, c.source, lower.Options{Language: c.language, To: form, Comments: true, Backpatch: form == "tuples"}))
				for _, file := range []*syntax.File{plain, optimised(t, plain, pipeline.Default), optimised(t, plain, pipeline.O2)} {
					if got := strings.Join(strings.Fields(run(t, file, "3 4 5")), " "); got != c.want {
						t.Errorf("wrote %q, want %q\n%s", got, c.want, file.Text())
					}
				}
			})
		}
	}
}

func TestUnknownOptions(t *testing.T) {
	for _, o := range []lower.Options{{Language: "ada"}, {Language: "c", To: "postfix"}} {
		if _, err := lower.Source("", o); err == nil || !strings.Contains(err.Error(), cmp.Or(o.To, o.Language)) {
			t.Errorf("%+v gave %v", o, err)
		}
	}
}

// samples gives the short sources of these tests in a language.
func samples(language string) []string {
	var sources []string
	for _, c := range behaviours {
		if c.language == language && len(c.source) < 1000 {
			sources = append(sources, c.source)
		}
	}
	return sources
}

// awkwardNames are words that mean something in one notation of quadruples or another.
const awkwardNames = `t1 T_2 tmp3 _ __ L1 L0 Lx x end begin minus uminus not and or div mod real addr alloc call param par arg
	read write print input output in out halt nop jmp jg j label LABEL func FUNCTION display global array pointer var local
	True nil None incr decr DEC IF ifFalse IfZ GOTO Return ret RET REF CV Try Catch Throw wh ie el we pro sys op arg1 result
	begin_block end_block BeginFunc inf NaN e1 Ж 数 sqrt abs real32`

func TestAnyNameReadsBack(t *testing.T) {
	uses := []string{
		`int N = 6, k; N = N - 1; k = N; k = -N + k * N; if (N) N /= 2; if (N < k) scanf("%d", &N); printf("%d\n", N); printf("%d\n", k);`,
		`int N[2]; void f(int *p) { *p = 20; } void g() { N[1] = 3; f(N); } g(); printf("%d %d\n", N[1], *N);`,
		`int f(int *N, int n) { *N = n; N[1] = *N - 17; return N[1]; } int a[2]; printf("%d\n", f(a, 20)); printf("%d\n", a[0]);`,
		`int f(int N) { return N; } int k = f(3); printf("%d %d\n", k, 20);`,
		`int N(int n) { printf("%d\n", n); return 20; } int k = N(3); N(k);`,
		`void N() { printf("%d\n", 3); } N(); printf("%d\n", 20);`,
		`int k = 3; N: printf("%d\n", k); k += 17; if (k < 30) goto N;`,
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
