package opt_test

import (
	"testing"

	"quad/analysis"
	"quad/analysis/facts"
	"quad/analysis/opt"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/gen"
	"quad/ir/syntax"
)

func TestFormula(t *testing.T) {
	given := analysis.Parse(`(1) I:=1
(2) J:=3
(3) T1:=I-1
(4) T2:=T1*4
(5) T3:=addr(A)+T2
(6) T4:=N-T3
(7) T5:=I*I
(8) write T4, T5, J, K
(9) I:=I+1
(10) J:=J+4
(11) K:=K-N
(12) if K>0 goto(14)
(13) K:=K+-2
(14) if I<=20 goto(3)
`, syntax.Options{})
	for line, want := range map[int]string{
		1:  "",
		4:  "T2 = 4*(I - 1), a derived induction variable of the loop at B2",
		6:  "T4 = N - (addr(A) + 4*(I - 1)), a derived induction variable of the loop at B2",
		7:  "",
		9:  "I is a basic induction variable of the loop at B2: it starts at 1 and goes up by 1 at (9)",
		10: "J is a basic induction variable of the loop at B2: it starts at 3 and goes up by 4 at (10); J = 4*I - 1",
		11: "K is a basic induction variable of the loop at B2: it goes down by N at (11), goes down by 2 at (13)",
	} {
		proc, s, _ := given.File.At(line - 1)
		if got := given.Say(proc, opt.Formula(given.Context(proc), ssa.Def(s))); got != want {
			t.Errorf("line %d: got %q, want %q", line, got, want)
		}
	}
}

// BenchmarkInductionHints times what the two hints add to the facts that the other checks need anyway.
func BenchmarkInductionHints(b *testing.B) {
	for _, shape := range gen.Shapes {
		b.Run(shape.Name, func(b *testing.B) {
			program := syntax.Parse(shape.Text(100_000), syntax.Options{}).Program()
			for b.Loop() {
				b.StopTimer()
				var contexts []rule.Context
				for _, p := range program.Procedures {
					c := rule.Context{Proc: facts.New(p)}
					c.Classes()
					opt.Hoist.Sites(c)
					contexts = append(contexts, c)
				}
				b.StartTimer()
				for _, c := range contexts {
					opt.Strength.Finding.Find(c)
					opt.Induction.Finding.Find(c)
				}
			}
		})
	}
}
