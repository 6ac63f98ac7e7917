package opt_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// TestRandomAddresses rewrites loops that move addresses and measure the distances between them. A rewrite that
// takes an address for a number, and groups a sum otherwise, ends up in the wrong object.
func TestRandomAddresses(t *testing.T) { rewriteSample(t, addressArithmetic) }

// addressArithmetic makes a loop in which the names with p point into A, those with q into B, and the rest are numbers.
func addressArithmetic(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 5))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	names := map[string][]string{"p": {"p", "p0"}, "q": {"q", "q0"}, "n": {"i", "k", "s", "1", "3"}}
	operand := func(kind string) string { // mostly the latest, so that chains arise
		return pick(names[kind][len(names[kind])-1], pick(names[kind]...))
	}
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line(".numbers %s\nglobal A, B\narray A, B", pick("int32", "int64"))
	line(pick("func f(int p0, int q0, int k, int n) {", "func f(int a, int b, int k, int n) {\np0 := &A\nq0 := &B"))
	line("p := p0\nq := q0 + k\nend := p0 + 5\ni := 0\ns := 0\nL:")
	kind, last := "n", "i"
	for t := range 2 + random.IntN(4) {
		form := pick("p=p+n", "p=n+p", "p=p-n", "q=q+n", "q=q-n", "n=p-p", "n=p-p", "n=q-q", "n=n+n", "n=n-n", "n=n*n")
		kind, last = form[:1], fmt.Sprint("t", t)
		line("%s := %s %c %s", last, operand(form[2:3]), form[3], operand(form[4:]))
		names[kind] = append(names[kind], last)
	}
	if kind == "n" {
		line(pick("s := s + %s", "s := %s", "x := q0[%s]\nwrite x", "x := %s < 4\nwrite x"), last)
	} else {
		line(pick("*%s := i", "x := *%s\ns := s + x", "x := %s == 0\nwrite x"), last)
	}
	line(pick("", "", "if p == 0 goto E", "if p == end goto E", "if p == q goto E"))
	line("p := p + %s\nq := q %s\ni := i + 1", pick("1", "1", "k", "i"), pick("+ 1", "- 1", "+ 2"))
	line("if %s goto L\nE: x := s < 4\nwrite s, x\n}", pick("i < n", "i < 40", "i != n", "p < end"))
	line("func main(int k, int n) {\nA[1] := 5\nB[1] := 6\nB[2] := 7\ncall f(&A, &B, k, n)\nwrite A[0], A[1], A[2], B[0], B[1], B[2]\n}")
	return text.String()
}
