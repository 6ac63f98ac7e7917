package analysis_test

import (
	"fmt"
	"slices"
	"testing"

	"quad/analysis"
	"quad/internal/gen"
	"quad/ir"
	"quad/ir/syntax"
)

// BenchmarkOpen goes from a text to its findings.
func BenchmarkOpen(b *testing.B) {
	for _, shape := range gen.Shapes {
		for _, lines := range []int{200, 100_000} {
			b.Run(fmt.Sprint(shape.Name, "/", lines), func(b *testing.B) {
				text := shape.Text(lines)
				for b.Loop() {
					analysis.Parse(text, syntax.Options{}).Findings()
				}
			})
		}
	}
}

// BenchmarkKeystroke goes from a change in the middle of a text to the findings of the new version.
func BenchmarkKeystroke(b *testing.B) {
	for _, shape := range gen.Shapes {
		b.Run(shape.Name, func(b *testing.B) {
			s := analysis.Parse(shape.Text(100_000), syntax.Options{})
			s.Findings()
			line := s.File.LineCount() / 2
			for last := line + 100; line < last && !assigns(s.File, line); {
				line++
			}
			// A line goes and comes back, since a change of spacing alone would keep the facts.
			edits := []syntax.TextEdit{
				{Range: syntax.Range{Start: syntax.Pos{Line: line}, End: syntax.Pos{Line: line + 1}}},
				{Range: syntax.Span{}.On(line), Text: s.File.Line(line) + "\n"},
			}
			for i := 0; b.Loop(); i++ {
				s = s.Edit(edits[i%2])
				s.Findings()
			}
		})
	}
}

// assigns reports whether a line holds an assignment that no jump leads to.
func assigns(f *syntax.File, line int) bool {
	proc, s, ok := f.At(line)
	quads := f.Program().Procedures[proc].Quads
	return ok && s < ir.Stmt(len(quads)) && quads[s].Dst != ir.NoVar && !slices.ContainsFunc(quads, func(q ir.Quad) bool { return q.Target == s })
}

// BenchmarkSpacing is a keystroke that changes no statement.
func BenchmarkSpacing(b *testing.B) {
	s := analysis.Parse(gen.Shapes[0].Text(100_000), syntax.Options{})
	s.Findings()
	for b.Loop() {
		s = s.Edit(syntax.TextEdit{Range: syntax.Span{}.On(s.File.LineCount() / 2), Text: " "})
		s.Findings()
	}
}
