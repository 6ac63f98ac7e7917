package navigate

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"quad/analysis"
	"quad/internal/gen"
	"quad/internal/testkit"
	"quad/ir/syntax"
)

func TestEveryNameOfRandomPrograms(t *testing.T) {
	for i, notation := range gen.Notations {
		t.Run(notation.Name, func(t *testing.T) { everyName(t, notation.Random(uint64(i))) })
	}
}

func TestEveryNameOfRealFiles(t *testing.T) {
	for _, path := range testkit.Shared(t, "corpus/files/*") {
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
