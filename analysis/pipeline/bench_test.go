package pipeline_test

import (
	"fmt"
	"testing"

	"quad/analysis"
	"quad/analysis/pipeline"
	"quad/internal/gen"
	"quad/ir/syntax"
)

// BenchmarkOptimize goes from a text to its optimised text, at each level.
func BenchmarkOptimize(b *testing.B) {
	for _, shape := range gen.Shapes {
		for level, name := range []string{pipeline.Default: "default", pipeline.O2: "O2"} {
			for _, lines := range []int{200, 10_000, 100_000} {
				b.Run(fmt.Sprint(shape.Name, "/", name, "/", lines), func(b *testing.B) {
					text := shape.Text(lines)
					for b.Loop() {
						result, err := pipeline.Run(b.Context(), analysis.Parse(text, syntax.Options{}), pipeline.Options{Level: pipeline.Level(level)})
						if err != nil || result.File.Text() == "" {
							b.Fatal("no program came out: ", err)
						}
					}
				})
			}
		}
	}
}
