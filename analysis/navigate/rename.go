package navigate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"quad/analysis"
	"quad/ir"
	"quad/ir/interp"
	"quad/ir/syntax"
)

// Renamable gives the range of the name at a place, or says why that cannot be renamed.
func Renamable(s *analysis.Snapshot, at syntax.Pos) (syntax.Range, error) {
	name, err := renamable(s.File, at)
	return name.Range, err
}

func renamable(f *syntax.File, at syntax.Pos) (syntax.Token, error) {
	name, ok := nameAt(f, at)
	switch {
	case !ok:
		return name, errors.New("only variables, labels and procedures can be renamed")
	case name.Proc < 0:
		return name, fmt.Errorf("%s is not defined in this file", name.Text)
	case name.Kind == syntax.StatementNumberToken && f.Program().Procedures[name.Proc].Sketch == nil:
		return name, errors.New(`statement numbers are changed by the action "Renumber statements"`)
	}
	return name, nil
}

// Rename gives the edits that change the name at a place. It reads the result again, and refuses
// unless that has the same mentions and is the same program.
func Rename(s *analysis.Snapshot, at syntax.Pos, to string) ([]syntax.TextEdit, error) {
	name, err := renamable(s.File, at)
	if to = strings.TrimSpace(to); err != nil || to == name.Text {
		return nil, err
	}
	mentions := newSearch(s.File, name).everywhere()
	if err := hiddenMention(s.File, name); err != nil {
		return nil, err
	}
	var edits []syntax.TextEdit
	for _, mention := range mentions {
		if mention.Text == name.Text { // a display's variable keeps its other name
			edits = append(edits, syntax.TextEdit{Range: mention.Range, Text: to})
		}
	}
	after := s.File.Edit(edits...)
	renamed, ok := nameAt(after, edits[0].Range.Start)
	if !ok || renamed.Text != to || isPlace(renamed) != isPlace(name) || syntax.IsReserved(to) {
		return nil, fmt.Errorf("%q cannot stand as a name here", to)
	}
	if line, clashes := newLine(mentions, newSearch(after, renamed).everywhere()); clashes {
		return nil, fmt.Errorf("%s is already used on line %d", to, line+1)
	}
	if change := changeOfMeaning(s.File, after); change != "" {
		return nil, fmt.Errorf("renaming %s to %s would change the program: %s", name.Text, to, change)
	}
	return edits, nil
}

// hiddenMention refuses if a line that cannot be read may mention the name, since that would be left behind.
func hiddenMention(f *syntax.File, name syntax.Token) error {
	search := newSearch(f, name)
	for _, problem := range f.Problems() {
		line := problem.Range.Start.Line
		if problem.Code == syntax.CodeSyntax && search.mayHave(line) && slices.Contains(strings.FieldsFunc(f.Line(line), endsWord), name.Text) {
			return fmt.Errorf("line %d may mention %s but cannot be read: mend it first", line+1, name.Text)
		}
	}
	return nil
}

// newLine gives the line of the first mention that was none before.
func newLine(before, after []syntax.Token) (line int, ok bool) {
	if len(after) <= len(before) {
		return 0, false
	}
	i := 0
	for i < len(before) && before[i].Range.Start.Line == after[i].Range.Start.Line {
		i++
	}
	return after[i].Range.Start.Line, true
}

// changeOfMeaning says how two files differ in more than names, or is "".
func changeOfMeaning(before, after *syntax.File) string {
	const otherwise = "the file would be read differently"
	old, renamed := before.Program(), after.Program()
	if len(old.Procedures) != len(renamed.Procedures) || len(after.Problems()) > len(before.Problems()) {
		return otherwise
	}
	for i, p := range old.Procedures {
		q := renamed.Procedures[i]
		if p == q {
			continue
		}
		if p.Form != q.Form || p.Reading != q.Reading || len(p.Vars) != len(q.Vars) || len(p.Sketch) != len(q.Sketch) ||
			!slices.Equal(p.Params, q.Params) || !slices.EqualFunc(p.Quads, q.Quads, sameQuad) {
			return otherwise
		}
		for x := range ir.Var(len(p.Vars)) {
			if change := changeOfVariable(p, q, x); change != "" {
				return change
			}
		}
	}
	if interp.Entry(old) != interp.Entry(renamed) {
		return "a run would start elsewhere"
	}
	return ""
}

func sameQuad(a, b ir.Quad) bool {
	if x, y := a.List, b.List; x != nil && y != nil {
		if x.Defined != y.Defined || x.Stacked != y.Stacked || !slices.Equal(x.Args, y.Args) {
			return false
		}
		a.List = y
	}
	return a == b
}

func changeOfVariable(p, q *ir.Procedure, x ir.Var) string {
	was, is := p.Vars[x], q.Vars[x]
	switch {
	case was.Is(ir.Global) != is.Is(ir.Global), was.Type != is.Type, was.Is(ir.Array) != is.Is(ir.Array):
		return is.Name + " is declared otherwise"
	case p.Shared(x) == q.Shared(x) && was.Is(ir.LiveOut) == is.Is(ir.LiveOut):
		return ""
	case was.Is(ir.Temp) && !is.Is(ir.Temp):
		return fmt.Sprintf("%s is a temporary and %s is not, so it would be live at the end; add '.temps %[2]s' first", was.Name, is.Name)
	case is.Is(ir.Temp) && !was.Is(ir.Temp):
		return is.Name + " is the name of a temporary, so it would not be live at the end"
	}
	return "other variables would be live at the end"
}
