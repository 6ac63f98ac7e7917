package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"quad/ir/lower"
)

// shapes are sources of any number of lines: a head, a line in which # is its number, and a tail.
var shapes = []struct{ name, language, head, line, tail string }{
	{"functions", "c", "int g;\n", "int f#(int n) { int s = 0; for (int i = 0; i < n; i++) s += i * g; return s; }\n", ""},
	{"one function", "c", "int main() { int a[9], s = 0;\n", "for (int i = 0; i < 9; i++) if (a[i] > # && s) s += a[i]; else continue;\n", "}"},
	{"declarations", "c", "int main() { int x = 0;\n", "int x# = x + #;\n", "}"},
	{"cases", "c", "switch (x) {\n", "case #: try { f(); } catch () { goto l#; } l#: break;\n", "}"},
	{"pascal", "pascal", "", "for I:=1 to N do P#:=P#+A[I]*B[I];\n", ""},
}

// BenchmarkSource reports the time for each line, which should not grow with the number of lines.
func BenchmarkSource(b *testing.B) {
	for _, shape := range shapes {
		for _, lines := range []int{1000, 10_000, 100_000} {
			var source strings.Builder
			for n := range lines {
				source.WriteString(strings.ReplaceAll(shape.line, "#", fmt.Sprint(n)))
			}
			text := shape.head + source.String() + shape.tail
			b.Run(fmt.Sprint(shape.name, "/", lines), func(b *testing.B) {
				for b.Loop() {
					lowered(b, text, lower.Options{Language: shape.language, Comments: true})
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*lines), "ns/line")
			})
		}
	}
}

// BenchmarkTooDeep shows that the refusal does not wait for the rest of a 16 MB source.
func BenchmarkTooDeep(b *testing.B) {
	text := "x = " + strings.Repeat("(", 16<<20)
	for b.Loop() {
		if _, err := lower.Source(text, lower.Options{Language: "c"}); err == nil {
			b.Fatal("not refused")
		}
	}
}
