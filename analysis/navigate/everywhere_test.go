package navigate

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"quad/analysis"
	"quad/internal/gen"
	"quad/internal/testkit"
	"quad/internal/testkit/medley"
	"quad/ir/syntax"
)

func TestEveryNameOfRandomPrograms(t *testing.T) {
	for i, notation := range gen.Notations {
		t.Run(notation.Name, func(t *testing.T) { everyName(t, notation.Random(uint64(i))) })
	}
}

const (
	drawnSSA = "B1: x1 = 0\nW: x2 = φ(B1: x1, B4: x3)\n  if x2 > 5 goto B3\nB3:\nB4: x3 = x2 + 1\nENTRY -> B1\nB1 -> W\nW -> EXIT, B3\nB3 -> B4, EXIT, B1\nB4 -> W\n"
	triples  = "(0) (+, a, b)\n(1) ([]=, A, i)\n(2) (=, (1), (0))\n(3) (jnz, a, (100))\n100 (0)\n101 (1)\n102 (2)\n103 (3)\n"
)

func TestEveryNameOfGraphsAndTriples(t *testing.T) {
	for _, text := range []string{drawnSSA, triples} {
		if problems := syntax.Parse(text, syntax.Options{}).Problems(); problems != nil {
			t.Fatal(problems)
		}
		everyName(t, text)
	}
}

func TestEveryNameOfTheExamples(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testkit.Root(), "examples", "*.quad"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no examples:", err)
	}
	for _, path := range append(paths, testkit.Further(t, "corpus/files/*")...) {
		t.Run(filepath.Base(path), func(t *testing.T) { everyName(t, testkit.Read(t, path)) })
	}
}

// everyName checks that each name is among its own references, has a hover, and can be given a fresh name of its sort.
func everyName(t *testing.T, text string) {
	s := analysis.Parse(text, syntax.Options{})
	seen := map[string]bool{}
	for line := range s.File.LineCount() {
		for _, token := range s.File.Tokens(line) {
			if at := token.Range.Start; isName(token) && token.Proc >= 0 && !seen[token.Text] {
				seen[token.Text] = true
				if !slices.Contains(References(s, at, true), token.Range) {
					t.Errorf("line %d: %s is no reference to itself", line+1, token.Text)
				}
				if told, _ := Hover(s, at, false); told == "" && token.Kind == syntax.VariableToken {
					t.Errorf("line %d: %s has no hover", line+1, token.Text)
				}
				renames(t, s, token)
			}
		}
	}
}

func renames(t *testing.T, s *analysis.Snapshot, token syntax.Token) {
	fresh := "fresh"
	if s.File.IsTemp(token.Text) {
		fresh = "t98765"
	} else if token.Text == "@1" { // the notes' result must look so
		fresh = "@7"
	}
	if token.Kind == syntax.StatementNumberToken || strings.EqualFold(token.Text, "main") {
		return
	}
	if _, err := Rename(s, token.Range.Start, fresh); err != nil && !strings.Contains(err.Error(), "cannot be read") {
		t.Errorf("line %d: %v", token.Range.Start.Line+1, err)
	}
}

// Programs are half-typed most of the time, and every answer must still lie within the text.
func TestDamagedPrograms(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 2))
		text := []string{gen.Random(seed), drawnSSA, triples, displays, "a -> b, c\nb -> a\n"}[max(0, int(seed%10)-5)]
		for range 4 {
			from, source := random.IntN(len(text)+1), random.IntN(len(text)+1)
			text = text[:from] + text[source:min(source+random.IntN(30), len(text))] + text[min(from+random.IntN(12), len(text)):]
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { askAnywhere(t, analysis.Parse(text, syntax.Options{}), random) })
	}
}

func TestMedleys(t *testing.T) {
	for seed := range uint64(100) {
		text := []func(uint64) string{medley.Any, medley.Sound}[seed%2](seed)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			askAnywhere(t, analysis.Parse(text, syntax.Options{}), rand.New(rand.NewPCG(seed, 2)))
		})
	}
}

func askAnywhere(t *testing.T, s *analysis.Snapshot, random *rand.Rand) {
	var ranges []syntax.Range
	for parts := Outline(s); len(parts) > 0; parts = append(parts[1:], parts[0].Parts...) {
		part := parts[0]
		if ranges = append(ranges, part.Range); part.Head.Start.Line < part.Range.Start.Line || part.Head.End.Line > part.Range.End.Line {
			t.Errorf("the head of %s lies outside it in\n%s", part.Name, s.File.Text())
		}
	}
	for _, fold := range Folds(s, 0) {
		ranges = append(ranges, lines(s.File, fold.First, fold.Last))
	}
	for _, lens := range Lenses(s) {
		ranges = append(ranges, lines(s.File, lens.Line, lens.Line))
	}
	for line := range s.File.LineCount() {
		at := syntax.Pos{Line: line, Col: random.IntN(len(s.File.Line(line)) + 1)}
		_, about := Hover(s, at, true)
		ranges = append(append(ranges, about, Complete(s, at).Replaces), Definitions(s, at)...)
		for _, hint := range Hints(s, line, line) {
			ranges = append(ranges, syntax.Range{Start: hint.At, End: hint.At})
		}
		if line%8 == 0 {
			edits, _ := Rename(s, at, "fresh")
			for _, edit := range edits {
				ranges = append(ranges, edit.Range)
			}
		}
	}
	for _, r := range ranges {
		if r.Start.Line < 0 || r.Start.Line > r.End.Line || r.End.Line >= s.File.LineCount() || r.End.Col > len(s.File.Line(r.End.Line)) {
			t.Errorf("%v lies outside\n%s", r, s.File.Text())
		}
	}
}
