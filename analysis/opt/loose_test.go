package opt_test

import (
	"fmt"
	"strings"
	"testing"

	"quad/analysis"
	"quad/analysis/pipeline"
	"quad/ir"
	"quad/ir/syntax"
)

// TestLooseVariables optimises a nest so deep that the variables set in its core are followed only within blocks.
// To a rule that takes their missing phis at face value, x looks dead, constant and invariant.
func TestLooseVariables(t *testing.T) {
	const depth = 400
	var text strings.Builder
	text.WriteString("func main() {\n")
	for i := range depth {
		fmt.Fprintf(&text, "L%d: write 0\n", i)
	}
	for i := range depth {
		fmt.Fprintf(&text, "write v%d\nv%[1]d = n\n", i)
	}
	text.WriteString("write x\nx = 1\nM: write x\nx = 2\nn = n + 1\nif n < 2 goto M\nwrite x\nx = 3\n")
	for i := depth - 1; i >= 0; i-- {
		fmt.Fprintf(&text, "n = n + 1\nif n == %d goto L%d\n", 2*(depth-i), i)
	}
	text.WriteString("write x\n}\n")

	given := analysis.Parse(text.String(), syntax.Options{})
	main := given.Facts().Procs[1]
	for x, v := range main.Vars {
		if v.Name == "x" && !main.SSA().Loose(ir.Var(x)) {
			t.Fatal("x is not loose, so the nest is too shallow for this test")
		}
	}
	for _, d := range given.Diagnostics() {
		t.Errorf("line %d: %s", d.Range.Start.Line+1, d.Message)
	}
	result, err := pipeline.Run(t.Context(), given, pipeline.Options{Level: pipeline.O2})
	if err != nil {
		t.Fatal(err)
	}
	outcome(t, given, result, true)
}
