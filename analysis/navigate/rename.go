package navigate

import (
	"slices"
	"strconv"
	"strings"

	"quad/analysis"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/syntax"
	"quad/ir/text"
)

var (
	notRenamable   = message.New("rename.not-a-name", "only variables, labels and procedures can be renamed")
	notDefinedHere = message.New("rename.undefined", "{name} is not defined in this file")
	isNumber       = message.New("rename.number", `statement numbers are changed by the action "Renumber statements"`)
	badName        = message.New("rename.bad-name", "{name} cannot stand as a name here")
	nameInUse      = message.New("rename.in-use", "{name} is already used on line {line}")
	unreadMention  = message.New("rename.unread", "line {line} may mention {name} but cannot be read: mend it first")
	changesProgram = message.New("rename.changes", "renaming {old} to {new} would change the program: {reason}")
	heldByRC       = message.New("rename.held-by-rc", "renaming {old} to {new} would change the program, because line {line} of .quadrc says '{directive}': change that line too")
	heldBySetting  = message.New("rename.held-by-setting", "renaming {old} to {new} would change the program, because the setting liveOut is '{names}': change that too")

	readOtherwise     = message.New("rename.read-otherwise", "the file would be read differently")
	startsElsewhere   = message.New("rename.starts-elsewhere", "a run would start elsewhere")
	declaredOtherwise = message.New("rename.declared-otherwise", "{name} is declared otherwise")
	stopsBeingTemp    = message.New("rename.from-temporary", "{old} is a temporary and {new} is not, so it would be live at the end; add '.temps {new}' first")
	becomesTemp       = message.New("rename.to-temporary", "{name} is the name of a temporary, so it would not be live at the end")
	otherLiveOut      = message.New("rename.other-live", "other variables would be live at the end")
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
		return name, notRenamable.With()
	case name.Proc < 0:
		return name, notDefinedHere.With(name.Text)
	case name.Kind == syntax.StatementNumberToken && f.Program().Procedures[name.Proc].Sketch == nil:
		return name, isNumber.With()
	}
	return name, nil
}

// Rename gives the edits that change the name at a place. It reads the result again, and refuses
// unless that has the same mentions and is the same program.
func Rename(s *analysis.Snapshot, at syntax.Pos, to string) ([]syntax.TextEdit, error) {
	name, err := renamable(s.File, at)
	to = strings.TrimSpace(to)
	if err != nil || to == name.Text {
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
		return nil, badName.With(strconv.Quote(to))
	}
	if mayOccur(s.File, to) {
		if line, clashes := newLine(mentions, newSearch(after, renamed).everywhere()); clashes {
			return nil, nameInUse.With(to, line+1)
		}
	}
	if denials := after.Binding().NewlyAsked(s.File.Binding()); denials != nil && !s.File.HasErrors() { // an unused label now looks like a procedure's
		top, newline := s.File.AfterDirectives(), s.File.Newline()
		edits = slices.Insert(edits, 0, syntax.TextEdit{Range: syntax.Range{Start: top, End: top}, Text: strings.Join(denials, newline) + newline})
		after = s.File.Edit(edits...)
	}
	if change := changeOfMeaning(s.File, after); !change.Empty() {
		return nil, refusal(s.File, after, name.Text, to, change)
	}
	return edits, nil
}

// refusal says why a rename would change the program. A rename edits neither the settings nor the .quadrc,
// so if it would be sound without one of those, that is the cause to name.
func refusal(before, after *syntax.File, old, to string, change message.Text) message.Text {
	soundUnder := func(o syntax.Options) bool {
		f := syntax.Parse(before.Text(), o)
		return len(f.Problems()) <= len(before.Problems()) && changeOfMeaning(f, syntax.Parse(after.Text(), o)).Empty()
	}
	options := before.Options()
	without := options
	without.LiveOut = ""
	if options.LiveOut != "" && soundUnder(without) {
		return heldBySetting.With(old, to, options.LiveOut)
	}
	rc := slices.Collect(strings.Lines(options.RC))
	for i, line := range rc {
		without = options
		without.RC = strings.Join(slices.Concat(rc[:i], rc[i+1:]), "")
		mayMatch := strings.Contains(line, old) || strings.Contains(line, to) || strings.ContainsAny(line, "*?[")
		if mayMatch && soundUnder(without) {
			return heldByRC.With(old, to, i+1, strings.TrimSpace(line))
		}
	}
	return changesProgram.With(old, to, change)
}

// hiddenMention refuses if a line that cannot be read may mention the name, since that would be left behind.
func hiddenMention(f *syntax.File, name syntax.Token) error {
	search := newSearch(f, name)
	for _, problem := range f.Problems() {
		line := problem.Range.Start.Line
		if problem.Code == syntax.CodeSyntax && search.mayHave(line) && slices.Contains(strings.FieldsFunc(f.Line(line), endsWord), name.Text) {
			return unreadMention.With(line+1, name.Text)
		}
	}
	return nil
}

// mayOccur reports whether a file may have a name anywhere. Outside ASCII, it may be written with look-alikes.
func mayOccur(f *syntax.File, name string) bool {
	return slices.ContainsFunc(f.Chunks, func(c *text.Chunk) bool { return c.Wide || hasWord(c.Text, name) })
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

// changeOfMeaning says how two files differ in more than names, or is empty.
func changeOfMeaning(before, after *syntax.File) message.Text {
	old, renamed := before.Program(), after.Program()
	if len(old.Procedures) != len(renamed.Procedures) || len(after.Problems()) > len(before.Problems()) {
		return readOtherwise.With()
	}
	for i, p := range old.Procedures {
		q := renamed.Procedures[i]
		if p == q {
			continue
		}
		if p.Form != q.Form || p.Reading != q.Reading || len(p.Vars) != len(q.Vars) || len(p.Sketch) != len(q.Sketch) ||
			!slices.Equal(p.Params, q.Params) || !slices.EqualFunc(p.Quads, q.Quads, sameQuad) {
			return readOtherwise.With()
		}
		for x := range ir.Var(len(p.Vars)) {
			if change := changeOfVariable(p, q, x); !change.Empty() {
				return change
			}
		}
	}
	if old.Entry() != renamed.Entry() {
		return startsElsewhere.With()
	}
	return message.Text{}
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

func changeOfVariable(p, q *ir.Procedure, x ir.Var) message.Text {
	was, is := p.Vars[x], q.Vars[x]
	switch {
	case was.Is(ir.Global) != is.Is(ir.Global), was.Type != is.Type, was.Is(ir.Array) != is.Is(ir.Array):
		return declaredOtherwise.With(is.Name)
	case p.Shared(x) == q.Shared(x) && was.Is(ir.LiveOut) == is.Is(ir.LiveOut):
		return message.Text{}
	case was.Is(ir.Temp) && !is.Is(ir.Temp):
		return stopsBeingTemp.With(was.Name, is.Name)
	case is.Is(ir.Temp) && !was.Is(ir.Temp):
		return becomesTemp.With(is.Name)
	}
	return otherLiveOut.With()
}
