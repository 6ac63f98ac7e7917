package debug

import (
	"fmt"
	"strings"
	"testing"

	"quad/ir/interp"
	"quad/ir/syntax"
)

func never() bool { return false }

// lines makes a program of a text in which "; " stands for a line end.
func lines(text string) string { return strings.ReplaceAll(text, "; ", "\n") }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// user drives a session. Its lines count from 1.
type user struct {
	*Session
	t   testing.TB
	out *strings.Builder
}

func start(t testing.TB, text string) user {
	out := &strings.Builder{}
	file := syntax.Parse(lines(text), syntax.Options{})
	if file.HasErrors() {
		t.Fatal(file.Problems())
	}
	s, err := Start(file, Options{Config: interp.Config{Output: out}, Asks: true, Log: func(line string) { fmt.Fprintln(out, line) }})
	check(t, err)
	return user{s, t, out}
}

func (u user) do(m Motion) Stop {
	u.Move(m)
	return u.Run(never)
}

// reach makes a motion for each line, which is where it must stop. 0 is the end of the run.
func (u user) reach(m Motion, lines ...int) {
	u.t.Helper()
	for _, want := range lines {
		got := 0
		if u.do(m).Reason != Ended {
			got = u.file.LineOf(u.Top().Proc, u.Top().Stmt) + 1
		}
		if got != want {
			u.t.Fatalf("motion %d stopped at line %d, not %d", m, got, want)
		}
	}
}

func (u user) get(text string) Variable {
	u.t.Helper()
	v, err := u.Evaluate(text, u.Top())
	check(u.t, err)
	return v
}

func (u user) expect(text, want string) {
	u.t.Helper()
	v, err := u.Evaluate(text, u.Top())
	got := u.Show(v)
	if err != nil {
		got = err.Error()
	}
	if got != want {
		u.t.Errorf("%s is %s, not %s", text, got, want)
	}
}

func (u user) breakAt(line int, when When) {
	u.t.Helper()
	at, err := PlaceAt(u.file, line-1)
	check(u.t, err)
	b, err := u.At(at, when)
	check(u.t, err)
	u.Break([]*Breakpoint{b})
}

func (u user) watch(text string, when When) {
	b, err := u.OnWrite(u.get(text), when)
	check(u.t, err)
	u.Break([]*Breakpoint{b})
}

func (u user) set(name, value string) {
	_, err := u.Set(u.get(name), u.get(value))
	check(u.t, err)
}

func (u user) wrote(want string) {
	u.t.Helper()
	if got := strings.Join(strings.Fields(u.out.String()), " "); got != want {
		u.t.Errorf("the output is %q, not %q", got, want)
	}
}

const (
	calling = "func f(n) {; m := n * 2 + 1; return m; }; x := call f(1); y := call f(x); write y"
	loop    = "i := 0; L: i := i + 1; write i; if i < 6 goto L; write 0"
)

func TestStepsGoByLines(t *testing.T) {
	u := start(t, calling)
	u.reach(In, 2, 3, 6, 2)
	if got := u.Variables(u.Top(), Temporaries); len(got) > 0 {
		t.Errorf("hidden temporaries show: %v", got)
	}
	u.reach(Out, 7)
	u.reach(Back, 2, 6, 3, 2, 5, 5)
	u.reach(Over, 6, 7)
	u.reach(Back, 6, 5)
	u.breakAt(7, When{})
	u.reach(Continue, 7)
	u.reach(Back, 3, 2, 6)
	u.reach(Over, 7, 0)
	u.wrote("7")
}

func TestBreakpointsAreTheSameBothWays(t *testing.T) {
	for when, want := range map[When]string{
		{}: "123456", {Condition: "i mod 2 = 0"}: "246", {Hits: "2"}: "2", {Hits: ">= 5"}: "56", {Hits: "%3"}: "36",
		{Condition: "i > 2 && i != 4", Hits: "< 3"}: "35",
	} {
		u := start(t, loop)
		u.breakAt(3, when)
		var forth, back string
		for u.do(Continue).Reason == AtBreakpoint {
			forth += u.Show(u.get("i"))
		}
		for u.do(Reverse).Reason == AtBreakpoint {
			back = u.Show(u.get("i")) + back
		}
		if forth != want || back != want {
			t.Errorf("%+v stops at %s, and backwards at %s, not %s", when, forth, back, want)
		}
	}
}

func TestOutputAndLogsAreNotRepeated(t *testing.T) {
	u := start(t, loop)
	u.breakAt(4, When{Log: "<{i * 10}>", Condition: "i < 3"})
	u.reach(Over, 2, 3, 4, 2)
	u.reach(Reverse, 1)
	u.reach(Continue, 0)
	u.wrote("1 <10> 2 <20> 3 4 5 6 0")
}

func TestAFaultLeadsBackToItsCause(t *testing.T) {
	u := start(t, "a := 5; d := a - 5; b := 1; q := a / (d * b); write q")
	if stop := u.do(Continue); stop.Reason != Faulted || stop.Cause.Error() != "division by zero" {
		t.Fatal(stop)
	}
	u.reach(Back, 3)
	u.watch("d", When{})
	u.reach(Reverse, 2) // though d was 0 before that too
	u.reach(Continue, 4, 0)
	u.reach(Back, 3)
	u.set("d", "1")
	u.reach(Continue, 0)
	u.wrote("5")
}

func TestAWatchFollowsOneCell(t *testing.T) {
	u := start(t, "func f(n, p) {; if n = 0 goto E; m := n - 1; call f(m, p); E: m := 7; *p := n; }; call f(1, &x); a[4] := x; a[8] := 2; write x")
	u.reach(In, 2, 3, 4)
	u.watch("m", When{})
	u.reach(Continue, 6)
	u.expect("n", "1") // the inner call has its own m
	u.watch("n", When{})
	u.reach(Reverse, 8) // a parameter comes from its call
	u.watch("x", When{})
	u.reach(Continue, 9)
	u.reach(Reverse, 6)
	u.reach(Out, 9)
	u.watch("a[8]", When{})
	u.reach(Continue, 11)
	u.reach(Reverse, 10)

	u = start(t, loop)
	u.watch("i", When{Condition: "i > 1", Hits: "2"})
	u.reach(Continue, 3)
	u.expect("i", "3")
	u.reach(Continue, 0)
	u.reach(Reverse, 2)
	u.expect("i", "2")

	u = start(t, calling)
	u.watch("y", When{})
	u.reach(Continue, 7)
	u.reach(Reverse, 3)
}

func TestInputIsAskedForOnce(t *testing.T) {
	u := start(t, "read a; read b; c := a + b; write c; read d")
	if u.do(Over).Reason != NeedsInput || u.Supply("1 x") == nil {
		t.Fatal("no number is asked for")
	}
	check(t, u.Supply("3 4"))
	if u.Run(never).Reason != Stepped || u.Supply("5") == nil {
		t.Fatal("the step does not end")
	}
	u.reach(Over, 3)
	u.reach(Reverse, 1)
	u.reach(Continue, 5)
	check(t, u.Supply("EOF"))
	if stop := u.Run(never); stop.Reason != Faulted {
		t.Error(stop)
	}
	u.wrote("7")
}

func TestASetValueStaysInTheHistory(t *testing.T) {
	u := start(t, loop)
	u.breakAt(5, When{})
	u.reach(Continue, 5)
	u.reach(Back, 4, 3, 2, 4)
	u.set("i", "i - 2")
	u.reach(Continue, 5)
	u.reach(Reverse, 1)
	u.reach(Continue, 5, 0)
	u.wrote("1 2 3 4 5 6 4 5 6 0")
}

func TestSettingKeepsTheValuesSetSoFarAndForgetsLaterOnes(t *testing.T) {
	u := start(t, "a := 1; b := 2; c := 3; nop; nop; write a, b, c")
	u.breakAt(6, When{})
	u.reach(Continue, 6)
	u.reach(Back, 5)
	u.set("c", "30")
	u.reach(Back, 4)
	u.set("a", "5")
	u.set("b", "20")
	u.set("a", "10")
	for range 2 { // as it first runs, and as it runs again from the start
		u.reach(Continue, 6)
		u.expect("a", "10")
		u.expect("b", "20")
		u.expect("c", "3")
		u.reach(Reverse, 1)
	}
}

func TestExpressions(t *testing.T) {
	u := start(t, "FUNCTION main :; DEC v 40; t1 := &v + #8; *t1 := #7; n := #3; WRITE n")
	u.reach(Over, 3, 4, 5, 6)
	for text, want := range map[string]string{
		"t1": "&v+8", "*t1": "7", "v[8] * n + #1": "22", "&v[4]": "&v+4", "-7 / 2": "-3", "n > 5 && v[99]": "0",
		"v":      "[0, 0, 7, 0, 0, 0, 0, 0, … 10 cells]",
		"v[40]":  "the index 40 is outside an object of size 40",
		"n / 0":  "division by zero",
		"m":      "there is no variable m here",
		"&n":     "n has no address, since the program never takes it",
		"n +":    "expected a name or a constant after '+'",
		"n 1":    "expected an operator, found '1'",
		"":       "expected a name or a constant",
		"main()": "'main()' cannot be worked out: use names, numbers, operators and cells",
	} {
		u.expect(text, want)
	}
	if _, err := u.Set(u.get("n"), u.get("0.5")); err == nil {
		t.Error("a real gets into a program of integers")
	}
	_, cell := u.Cells(u.get("t1"))
	u.expect(cell(2).Path, "7")
}

func TestANameWhoseAddressIsTakenMayBeAnArray(t *testing.T) {
	u := start(t, "t1 := addr(A) - 4; t1[12] := 7; p := &x; *p := 5; write x")
	u.breakAt(5, When{})
	u.reach(Continue, 5)
	for text, want := range map[string]string{"A": "[0, 0, 7]", "A[8]": "7", "t1": "&A-4", "x": "5", "x + 1": "6"} {
		u.expect(text, want)
	}
}

// The loops run 10^8 statements.
var long = map[string]string{
	"integers": "L: t1 := i * 3; t2 := t1 - i; s := s + t2; i := i + 1; if i < 20000000 goto L; write s; write i",
	"calls":    "func f(n) {; t := n + 1; return t; }; L: s := call f(s); i := i + 1; if i < 20000000 goto L; write s; write i",
	"large":    "L: j := i mod 10000000; a[j] := i; s := a[j]; i := i + 1; if i < 20000000 goto L; write s; write i",
	"scatter":  "K: a[i] := i; i := i + 1; if i < 10000000 goto K; L: j := j + 7368787; j := j mod 10000000; a[j] := i; i := i + 1; if i < 24000000 goto L; write j; write i",
	"list":     "K: q := alloc 2; q[0] := p; p := q; i := i + 1; if i < 500000 goto K; L: q := p; M: q[1] := i; q := q[0]; i := i + 1; if q != 0 goto M; if i < 25000000 goto L; write i; write i",
	"array":    "L: j := i mod 1000000; a[j] := i; s := a[j]; i := i + 1; if i < 20000000 goto L; write s; write i",
}

func BenchmarkToBreakpoint(b *testing.B) {
	for name, text := range long {
		last := strings.Count(text, "; ") + 1
		b.Run(name+"/run", func(b *testing.B) {
			for b.Loop() {
				_, err := interp.New(start(b, text).program).Run(b.Context(), interp.Config{})
				check(b, err)
			}
		})
		b.Run(name+"/debug", func(b *testing.B) {
			for b.Loop() {
				u := start(b, text)
				u.breakAt(last, When{})
				u.reach(Continue, last)
			}
		})
		b.Run(name+"/condition", func(b *testing.B) {
			for b.Loop() {
				u := start(b, text)
				u.breakAt(last-2, When{Condition: "i == 20000000"})
				u.reach(Continue, last-2)
			}
		})
	}
}

// BenchmarkStepBack times the first step back, which is the slowest.
func BenchmarkStepBack(b *testing.B) {
	for name, text := range long {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				u, last := start(b, text), strings.Count(text, "; ")+1
				u.breakAt(last, When{})
				u.reach(Continue, last)
				b.StartTimer()
				u.reach(Back, last-1)
			}
		})
	}
}
