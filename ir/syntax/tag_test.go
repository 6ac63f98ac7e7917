package syntax_test

import (
	"slices"
	"testing"

	"quad/ir"
)

func TestATypeInBracketsIsAskedAbout(t *testing.T) {
	for line, want := range map[string]ir.Op{"t = a + b (int)": ir.Add, "t = a [int]": ir.Copy, "t := a (float)": ir.Copy, "t = a < b (bool)": ir.Lt} {
		problems := parse(line + "\n").Problems()
		if len(problems) == 0 || len(problems[len(problems)-1].Answers) != 1 {
			t.Fatalf("%q has the problems %v, want a question", line, problems)
		}
		answered := parse(problems[len(problems)-1].Answers[0] + "\n" + line + "\n")
		if quads := answered.Program().Procedures[0].Quads; answered.HasErrors() || len(quads) != 1 || quads[0].Op != want {
			t.Errorf("%q reads as %v once it is answered, with %v", line, quads, answered.Problems())
		}
	}
	for _, call := range []string{"t = sizeof(int)", "t = f (x)", "real = 1\nt = f (real)"} {
		if f := parse(call + "\n"); f.HasErrors() || !slices.ContainsFunc(f.Program().Procedures[0].Quads, func(q ir.Quad) bool { return q.Op == ir.Call }) {
			t.Errorf("%q should be a call, and has %v", call, f.Problems())
		}
	}
}
