package pipeline_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"quad/analysis"
	"quad/analysis/pipeline"
	"quad/internal/testkit"
	"quad/internal/testkit/contract"
	"quad/ir/syntax"
)

// TestRealPrograms optimises other people's programs at each level. They do the same, settle, and stay short.
func TestRealPrograms(t *testing.T) {
	paths := slices.Concat(testkit.Shared(t, "programs/bril/*.quad"), testkit.Shared(t, "programs/nju/*.ir"),
		testkit.Shared(t, "corpus/files/*.quad"), testkit.Shared(t, "exercises/*.quad"), testkit.Shared(t, "lectures/*.quad"))
	for _, path := range paths {
		given := analysis.Parse(testkit.Read(t, path), syntax.Options{})
		if given.File.HasErrors() || given.Facts().Procs[0].Sketch != nil {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			original := contract.Of(given.File)
			for _, level := range []pipeline.Level{pipeline.Default, pipeline.O2} {
				result := run(t, given, pipeline.Options{Level: level})
				if err := original.Check(result.File); err != nil {
					t.Errorf("level %d: %v", level, err)
				}
				if before, after := given.File.LineCount(), result.File.LineCount(); after > 3*max(before, 40) {
					t.Errorf("level %d: %d lines grew to %d", level, before, after)
				}
				if level == pipeline.Default && run(t, result, pipeline.Options{}) != result {
					t.Error("optimising again changes the program")
				}
			}
		})
	}
}

func TestOneProcedureAlone(t *testing.T) {
	const f, g = "func f(a) {\n  t1 := a\n}\n", "func g(a) {\n  t1 := a\n}\n"
	result := run(t, analysis.Parse(f+g, syntax.Options{}), pipeline.Options{Procedure: new("g")})
	if got, want := result.File.Text(), f+"func g(a) {\n}\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAnUnknownPassIsNamed(t *testing.T) {
	_, err := pipeline.Run(t.Context(), analysis.Parse("x = 1\n", syntax.Options{}), pipeline.Options{Passes: []string{"hoists"}})
	if err == nil || !strings.Contains(err.Error(), `"hoists"`) {
		t.Errorf("error %v, want one that names the pass", err)
	}
}

func run(t *testing.T, given *analysis.Snapshot, o pipeline.Options) *analysis.Snapshot {
	t.Helper()
	result, err := pipeline.Run(t.Context(), given, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}
