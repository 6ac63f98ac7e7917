package analysis_test

import (
	"fmt"
	"testing"

	"quad/analysis"
	"quad/internal/gen"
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
			at := syntax.Pos{Line: line, Col: len(s.File.Line(line))}
			for b.Loop() {
				s = s.Edit(syntax.TextEdit{Range: syntax.Range{Start: at, End: at}, Text: " "})
				s.Findings()
			}
		})
	}
}
