package syntax_test

import (
	"strings"
	"testing"

	"quad/internal/gen"
	"quad/ir/dialect"
	"quad/ir/syntax"
)

// spellAll reads a text under a .quadrc, and writes each statement again by the patterns that read it.
func spellAll(t *testing.T, rc, text string) {
	t.Helper()
	f := syntax.Parse(text, syntax.Options{RC: rc})
	exercise(t, f)
	for proc, p := range f.Program().Procedures {
		for s := 0; !p.Broken && s < min(len(p.Quads), 20); s++ {
			if f.Spell(proc, p.Quads[s]) == "" {
				t.Fatalf("statement %d of %q is spelled as nothing under %q", s, text, rc)
			}
		}
	}
}

// FuzzPattern reads a few lines by any one pattern.
func FuzzPattern(f *testing.F) {
	for _, name := range dialect.Names() {
		for i, line := range strings.Split(dialect.Text(name), "\n") {
			if pattern, _, is := strings.Cut(line, " means "); is && i%4 == 0 {
				_, sample, _ := strings.Cut(strings.NewReplacer("{", "", "}", "").Replace(pattern), " ")
				f.Add(line, "L:\n"+sample+"\n")
			}
		}
	}
	f.Fuzz(func(t *testing.T, pattern, text string) { spellAll(t, pattern, text) })
}

// FuzzDialect reads a program by any dialect file.
func FuzzDialect(f *testing.F) {
	for _, notation := range gen.Dialects {
		lines := strings.SplitAfter(notation.Random(1), "\n")
		f.Add(dialect.Text(notation.Name), strings.Join(lines[:min(len(lines), 15)], ""))
	}
	f.Fuzz(func(t *testing.T, rc, text string) { spellAll(t, rc, text) })
}

// A directive passes through every beginning of itself as it is typed.
func TestEachBeginningOfADirectiveIsServed(t *testing.T) {
	for _, d := range dialect.Directives {
		for _, value := range []string{"means nothing", "as x", "{op in a: :} means", "{x} {} as {y} means {x} := {", `"" * ;, //`} {
			line := d.Name + " " + value
			for end := len(d.Name); end <= len(line); end++ {
				spellAll(t, "", line[:end]+"\nx := 1\n")
			}
		}
	}
	if f := parse(".refuse\nx := 1\n"); len(f.Problems()) != 1 || f.Problems()[0].Range.Start.Line != 0 {
		t.Errorf("an empty .refuse has the problems %v, want one on its line", f.Problems())
	}
}

func TestAnActionStandsAloneInAMeaning(t *testing.T) {
	for _, meaning := range []string{"@write(a) + 1", "@write(a)[2]", "@write(a) a"} {
		if problems := parse(".line show {a} means " + meaning + "\nshow 1\n").Problems(); len(problems) == 0 || problems[0].Range.Start.Line != 0 {
			t.Errorf("%s has the problems %v, want one on the directive's line", meaning, problems)
		}
	}
}

func TestAMeaningCannotHaveATextWithoutQuotes(t *testing.T) {
	problems := parse(".line show {a} {b} means write, a b, _, _\nx := 1\n").Problems()
	if len(problems) != 1 || problems[0].Range.Start.Line != 0 || !strings.Contains(problems[0].Message.String(), "found 'a b'") {
		t.Errorf("the problems are %v, want one about 'a b' on the directive's line", problems)
	}
}
