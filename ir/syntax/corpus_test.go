package syntax_test

import (
	"path/filepath"
	"strings"
	"testing"

	"quad/internal/testkit"
	"quad/ir/syntax"
)

func TestLectures(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testkit.Root(), "examples", "*.quad"))
	for _, path := range paths {
		want := ""
		if filepath.Base(path) == "fib-unfilled.quad" {
			want = "15 undefined-label 'L', 17 undefined-label '__', 19 undefined-label '__'"
		}
		if got := strings.Join(errorsOf(parse(testkit.Read(t, path))), ", "); got != want {
			t.Errorf("%s has the errors %s", path, got)
		}
	}
	if got := output(t, parse(testkit.Read(t, filepath.Join(testkit.Root(), "examples", "gcd.quad"))), "48 18"); got != "6" {
		t.Errorf("gcd writes %s", got)
	}
}

func checkOutsidePrograms(t *testing.T) {
	for _, pattern := range []string{"exercises/*.quad", "lectures/*.quad", "programs/bril/*.quad", "programs/nju/*.ir"} {
		for _, path := range testkit.Shared(t, pattern) {
			if errors := errorsOf(parse(testkit.Read(t, path))); errors != nil && !strings.Contains(errors[0], "undefined-label") {
				t.Errorf("%s: %v", path, errors)
			}
		}
	}
}

func checkOutsideDumps(t *testing.T) {
	expected := map[string]struct{ rc, errors, input, output string }{
		"greek-commas":             {input: "2027", output: "4"},
		"greek-letters":            {},
		"statements-unnumbered":    {errors: `15 ambiguous-notation 'out "x:"'`},
		"table-target-first":       {rc: ".op jfalse L c means ifFalse c goto L"},
		"table-tildes":             {rc: ".texts for fory"},
		"table-titled":             {errors: "16 undefined-label 'L2'"},
		"table-unnumbered":         {rc: ".first 0", input: "5", output: "120"},
		"tuples-private-words":     {rc: ".op defpar x means formal x\n.op sltiu a b x means x := a < b\n.op = {$v1|$v1} x means x := RET"},
		"tuples-procedures":        {rc: ".params add x y", input: "3 4", output: "7"},
		"tuples-structured-spaces": {errors: "14 syntax '0'"},
		"nju-arrays":               {output: "1\n3"},
	}
	for _, path := range testkit.Shared(t, "corpus/files/*.quad") {
		want := expected[strings.TrimSuffix(filepath.Base(path), ".quad")]
		f := syntax.Parse(testkit.Read(t, path), syntax.Options{RC: want.rc})
		if got := strings.Join(errorsOf(f), ", "); got != want.errors {
			t.Errorf("%s has the errors %s, want %s", path, got, want.errors)
		}
		if want.output != "" && output(t, f, want.input) != want.output {
			t.Errorf("%s writes %s, want %s", path, output(t, f, want.input), want.output)
		}
	}
}
