package interp_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"quad/ir"
	"quad/ir/interp"
	"quad/ir/syntax"
)

func parse(t testing.TB, text string) *syntax.File {
	t.Helper()
	f := syntax.Parse(text, syntax.Options{})
	if f.HasErrors() {
		t.Fatalf("%+v in\n%s", f.Problems(), text)
	}
	return f
}

// lines lets a short program stand on one line, with "; " between its statements.
func lines(text string) string { return strings.ReplaceAll(text, "; ", "\n") + "\n" }

// transcript runs a program, and gives its output with blanks for line ends, and then any fault with its line.
func transcript(t testing.TB, text, input string, c interp.Config) (string, *interp.Result) {
	t.Helper()
	var out strings.Builder
	f := parse(t, text)
	c.Output = &out
	c.SetInput(strings.NewReader(input))
	result, err := interp.New(f.Program()).Run(t.Context(), c)
	if fault, ok := errors.AsType[*interp.Fault](err); ok {
		fmt.Fprintf(&out, "line %d: ", f.LineOf(fault.Proc, fault.Stmt)+1)
	}
	if err != nil {
		out.WriteString(err.Error())
	}
	return strings.Join(strings.Fields(out.String()), " "), result
}

type example struct{ name, program, want string }

func check(t *testing.T, c interp.Config, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			if got, _ := transcript(t, lines(e.program), "7 2.5 x", c); got != e.want {
				t.Errorf("%s\ngot  %s\nwant %s", lines(e.program), got, e.want)
			}
		})
	}
}

func TestValues(t *testing.T) {
	check(t, interp.Config{}, []example{
		{"school division", "x := 3 / 2; y := 3 / x; write x, y", "1.5 2"},
		{"C division", ".numbers int64; x := 3 / 2; y := 3 / 1.5; write x, y", "1 2.0"},
		{"wrapping", ".numbers int32; x := 2147483647 + 1; write x", "-2147483648"},
		{"never set", ".numbers int64; real r; write t1, r", "0 0.0"},
		{"assignment converts", ".numbers int64; int i; real r; i := 2.9; r := 1 + 2; write i, r", "2 3.0"},
		{"read converts", ".numbers int64; int i; real r; read r; read i; write r, i", "7.0 2"},
		{"load converts", ".numbers int64; int i; a[0] := 2.5; i := a[0]; write i", "2"},
		{"calls convert", "func f(int n, real r) {; write n, r; return 1.5; }; int i; i := call f(2.5, 1); write i", "2 1.0 1"},
		{"text", `s := "a b"; write s, 1; x := s - 1`, "a b 1 line 3: this operation cannot take a text"},
		{"a number's text is not joined", `int a; a := "x"; s := a; write s; t := s + 1`, "x line 5: a text that was in a variable declared as a number cannot be joined"},
		{"texts are joined", `s := "a"; t := s + 1; c[0] := 2.5 + t; write c[0] + s`, "2.5a1a"},
		{"division by zero", "write 1; x := 1 / y", "1 line 2: division by zero"},
		{"bad input", "read a; read a; read a", `line 3: the input "x" is not a number`},
		{"NaN fails a test and its opposite", ".numbers int64; x := 0.0 / 0.0; if x >= 0 goto L; ifFalse x < 0 goto M; L: write 1; M: write 2", "2"},
	})
}

func TestMemory(t *testing.T) {
	check(t, interp.Config{}, []example{
		{"arrays do not overlap", "a[-4] := 1; b[0] := 2; a[1000000] := 3; x := a[-4]; y := a[0]; z := a[1000000]; write x, y, z", "1 0 3"},
		{"an address below an array", "a[0] := 5; t1 := addr(a) - 4; x := t1[4]; write x", "5"},
		{"an addressed variable", "x := 1; p := &x; *p := 2; write x; x := 3; y := *p; write y", "2 3"},
		{"plain integers", "p := 100; p[4] := 7; q := 104; x := *q; write x", "7"},
		{"rows that nothing made", "t1 := m[1]; row := t1; row[2] := 5", "line 3: this address was loaded from a cell that holds 0; if it is a row of an array, write a[i][j] or allocate the row"},
		{"a null pointer that is tested", "p := m[1]; if m[1] == 0 goto L; write p[0]; L: write p", "0"},
		{"filled downward", "i := 999; L: a[i] := i; i := i - 1; if i >= 0 goto L; x := a[999]; y := a[300]; write x, y", "999 300"},
		{"bounds", "p := alloc 2; p[1] := 1; p[2] := 1", "line 3: the index 2 is outside an object of size 2"},
		{"below the start", "p := alloc 2; x := p[-1]", "line 2: the index -1 is outside an object of size 2"},
		{"use after free", "p := alloc 2; *p := 1; free p; q := alloc 2; x := *p", "line 5: the memory was already freed"},
		{"double free", "p := alloc 2; free p; free p", "line 3: the memory was already freed"},
		{"free of a variable", "p := &x; free p", "line 2: only an address that alloc gave can be freed"},
		{"negative size", "p := alloc -1", "line 1: a size must be a whole number from 0 up, not -1"},
		{"fraction as index", "i := 1 / 2; x := a[i]", "line 2: a whole number is needed as an index, not 0.5"},
		{"a DEC that is jumped over", "goto L; DEC v 8; L: p := &v; p[4] := 1; write 1; p[8] := 1", "1 line 6: the index 8 is outside an object of size 8"},
		{"DEC again keeps", "L: DEC v 8; v := v + 1; if v < 3 goto L; p := &v; x := *p; write x; p[8] := 1", "3 line 7: the index 8 is outside an object of size 8"},
		{"fresh arrays", "func f() {; x := a[3]; write x; a[3] := 9; }; call f(); call f()", "0 0"},
		{"an escaped local stays", "func f(n) {; p := &n; return p; }; p := call f(1); q := call f(2); x := *p; y := *q; write x, y", "1 2"},
		{"one escaped by a store", "global g; func f(n) {; if g goto L; g := &n; L: n := n + 1; p := &n; }; call f(1); call f(5); x := *g; write x", "2"},
	})
}

func TestCalls(t *testing.T) {
	check(t, interp.Config{}, []example{
		{"frames", "func f(n) {; if n = 0 goto L; m := n - 1; call f(m); write n; L:; }; call f(3)", "1 2 3"},
		{"globals", "global g; func f() {; g := g + 1; x := 9; }; g := 1; x := 1; call f(); write g, x", "2 1"},
		{"nested stacked arguments", "func f(a, b) {; t := a - b; return t; }; param 10; param 5; param 1; x := call f, 2; param x; y := call f, 2; write y", "6"},
		{"ARG takes its value at once", "FUNCTION f :; PARAM a; PARAM b; c := a - b; RETURN c; FUNCTION main :; x := #1; ARG x; x := #5; ARG x; y := CALL f; WRITE y; RETURN #0", "4"},
		{"no result", "func f() {; }; x := 5; x := call f(); write x", "0"},
		{"undefined", "write 1; call g()", "1 line 2: g is called, but the file does not define it"},
		{"catch", "func f() {; throw; }; func g() {; call f(); write 0; }; x := 1; try {; x := call g(); write 0; } catch() {; write x; }; write 2", "1 2"},
		{"no exception", "try {; write 1; } catch() {; write 0; }; write 2", "1 2"},
		{"throw from a handler", "try {; try {; throw; } catch() {; write 1; throw; }; } catch() {; write 2; }", "1 2"},
		{"uncaught", "func f() {; throw; }; call f()", "line 2: an exception is thrown, and nothing catches it"},
		{"open procedures share", "f:; x = x + 1; t1 = 9; return; main:; x = 1; t1 = 1; call f; write x, t1", "2 1"},
		{"arguments for an open one", "f:; return a; main:; param 1; x = call f, 1", `line 5: f is given 1 argument but declares no parameters; name them with a line ".params f NAME..."`},
		{
			"by reference",
			".params f a b; 1: begin_block f _ _; 2: := 5 _ a; 3: := 6 _ b; 4: end_block f _ _; 5: begin_block m _ _; " +
				"6: par x CV _; 7: par y REF _; 8: call f _ _; 9: out x _ _; 10: out y _ _; 11: halt _ _ _; 12: end_block m _ _",
			"0 6",
		},
	})
}

func TestEntry(t *testing.T) {
	const main = "func main() {; write 9; }; "
	check(t, interp.Config{}, []example{
		{"top level, then main", main + "write 1", "1 9"},
		{"main was called", main + "call main(); write 1", "9 1"},
		{"halted", main + "write 1; halt", "1"},
		{"the only procedure", "func f() {; write 9; }", "9"},
		{"not after a top level", "func f() {; write 9; }; write 1", "1"},
		{"the one with a halt", "func f() {; write 8; }; func g() {; write 9; halt; }", "9"},
		{"none", "func f() {; }; func g() {; }", "there is no main and no top-level code"},
		{"arguments are missing", "func f(m, n) {; }", "f takes 2 arguments (m, n), but is given 0"},
		{"a sketch", "1 -> 2; 2 -> 1", interp.ErrSketch.Error()},
	})
}

func TestLimits(t *testing.T) {
	check(t, interp.Config{MaxSteps: 3}, []example{
		{"exactly enough", "write 1; write 2; write 3", "1 2 3"},
		{"one too many", "write 1; write 2; write 3; write 4", "1 2 3 line 4: stopped at the limit of 3 statements"},
	})
	const cells = "stopped at the limit of 1000 cells of memory"
	check(t, interp.Config{MaxCells: 1000, MaxSteps: 100_000}, []example{
		{"alloc", "p := alloc 9223372036854775807", "line 1: " + cells},
		{"array", "L: a[i] := 1; i := i + 1; goto L", "line 1: " + cells},
		{"sparse array", "L: a[i] := 1; i := i - 1000; goto L", "line 1: " + cells},
		{"arguments", "L: param 1; goto L; call f, 1", "line 1: " + cells},
		{"frames are given back", "func f() {; DEC v 400; p := &v; p[396] := 1; }; L: call f(); i := i + 1; if i < 5000 goto L; write i", "5000"},
	})
	check(t, interp.Config{}, []example{
		{"depth", "func main() {; call main(); }", "line 2: stopped at the limit of 1000000 nested calls"},
	})
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := interp.New(parse(t, "L: goto L").Program()).Run(ctx, interp.Config{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestUncovered(t *testing.T) {
	for statement, want := range map[string]bool{
		"x := p - p": false, "x := p == q": false, "if p < p goto L": false, "x := p + 4": false, "if p goto L": false,
		"x := p - q": true, "x := p * 2": true, "if p < q goto L": true, "write p": true,
	} {
		if _, r := transcript(t, lines("p := &a; q := &b; "+statement+"; L:"), "", interp.Config{}); r.Uncovered != want {
			t.Errorf("%s: got %v", statement, r.Uncovered)
		}
	}
}

func TestRunsDoNotShareState(t *testing.T) {
	m := interp.New(parse(t, lines("x := x + 1; t1 := a[0]; y := t1 + x; a[0] := y")).Program())
	first, _ := m.Run(t.Context(), interp.Config{Set: settings(t, "x=4", "a=10")})
	second, _ := m.Run(t.Context(), interp.Config{})
	if a, b := first.Variable("y"), second.Variable("y"); a != ir.Int(15) || b != ir.Int(1) {
		t.Errorf("y is %v and then %v", a, b)
	}
}

func settings(t testing.TB, texts ...string) []interp.Setting {
	t.Helper()
	all := make([]interp.Setting, len(texts))
	for i, text := range texts {
		var err error
		all[i], err = interp.ParseSetting(text)
		if err != nil || all[i].String() != text {
			t.Fatalf("%s reads back as %v: %v", text, all[i], err)
		}
	}
	return all
}

func TestSettings(t *testing.T) {
	c := interp.Config{Set: settings(t, "A[-4]:4=1,2,3", "p=&A+4", "q=8,9", "r=-0.5")}
	check(t, c, []example{{"all forms", "x := A[-4]; y := *p; q := q + 1; z := *q; write x, y, z, r", "1 3 9 -0.5"}})
	for _, text := range []string{"x", "=1", "x=", "x=1,", "A:0=1", "x=abc", "x=&", "x=1e999", "A[99999999999999999999]=1"} {
		if s, err := interp.ParseSetting(text); err == nil {
			t.Errorf("%s was read as %v", text, s)
		}
	}
}

func TestLongArraysKeepEveryKindOfValue(t *testing.T) {
	_, r := transcript(t, "A[0] := 0", "", interp.Config{})
	address := r.Address("A")
	values := append([]ir.Value{address, ir.Int(1 << 31), ir.Int(-1<<31 - 1)}, edges...)
	const stride, last = 7, 7 * 200_000
	store := func(offset int64) {
		address.N = offset
		if err := r.Store(address, values[offset/stride%int64(len(values))]); err != nil {
			t.Fatal(err)
		}
	}
	store(last) // far ahead of the others, which then catch up with it
	for offset := int64(0); offset < last; offset += stride {
		store(offset)
	}
	for address.N = 0; address.N <= last; address.N += stride {
		if got, err := r.Load(address); err != nil || got != values[address.N/stride%int64(len(values))] {
			t.Fatalf("cell %d is %v (%v)", address.N, got, err)
		}
	}
	if offsets := r.Offsets(address); offsets[len(offsets)-1] < last-2*stride {
		t.Errorf("the last cell listed is %d", offsets[len(offsets)-1])
	}
}

func TestCellsAgreeWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, spread := range []int64{40, 3000, 1 << 24} {
		_, r := transcript(t, "A[0] := 0", "", interp.Config{})
		address, want := r.Address("A"), map[int64]ir.Value{}
		for range 5000 {
			address.N = random.Int64N(spread) - spread/8
			if got, err := r.Load(address); err != nil || got != want[address.N] {
				t.Fatalf("cell %d is %v (%v), not %v", address.N, got, err, want[address.N])
			}
			want[address.N] = edges[random.IntN(len(edges))]
			if err := r.Store(address, want[address.N]); err != nil {
				t.Fatal(err)
			}
		}
		for _, offset := range r.Offsets(address) {
			delete(want, offset)
		}
		for offset, v := range want {
			if v != ir.Int(0) {
				t.Fatalf("cell %d is not listed", offset)
			}
		}
	}
}
