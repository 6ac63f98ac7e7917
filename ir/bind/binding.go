// Package bind makes procedures of a file: it finds where each starts and ends and what they share, has each built,
// and looks at them together. An edit builds again only the procedures whose text or reading it changed.
package bind

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"sync"

	"quad/internal/parallel"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/build"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/print"
	"quad/ir/reading"
	"quad/ir/text"
)

// Binding is the program of one version of a file, and where its procedures lie.
type Binding struct {
	build.File
	Program *ir.Program

	context
	outlooks []outlook // by shape
	spans    []span
	displays []Display
	strays   []build.Fault // of lines that belong to no unit
	// Flaws are what is wrong with the directives.
	Flaws []dialect.Flaw
}

// A span says which unit's run starts at a line.
type span struct{ from, unit, run int }

// A context is what else the rest of the file decides about a procedure, but for the procedures that it calls.
type context struct {
	dialect    *dialect.Dialect
	choices    parse.Choices
	habits     print.Habits
	asked      parse.Asks
	positional bool
	sharing    string // what is known of globals and shared names, as a text to compare
	readers    string // likewise, the library procedures by which the file reads
}

// New binds a file. It takes over what still holds from an earlier binding, which may be nil.
func New(r *reading.Reading, before *Binding) *Binding {
	if before == nil {
		before = &Binding{}
	}
	decided := len(r.Decisions)
	b := bindUnits(r, before, nil)
	if cuts := b.earlyEnds(); cuts != nil {
		r.Decisions = r.Decisions[:decided]
		b = bindUnits(r, before, cuts)
	}
	b.finish()
	return b
}

// bindUnits lays a file out, with the top level going on at some lines, and binds each unit.
func bindUnits(r *reading.Reading, before *Binding, cuts []int) *Binding {
	b, d := &Binding{File: build.File{Reading: r}}, r.Dialect
	b.Conventions = build.Conventions{
		Main: cmp.Or(d.Value(".main"), "main"), Returns: d.Value(".returns"), Local: d.Value(".names") == "local",
		ShareAll: d.Value(".names") == "shared", Nested: d.Value(".nesting") == "nested", HasTemps: d.Value(".temps") != "",
		DeclaredArrays: d.Value(".arrays") == "declared", DotsName: d.Value(".dots") == "names", HasTypes: d.Value(".rewrites") == "own",
		Headed: d.Value(".openers") == "headers", HasTexts: d.Value(".texts") != "", Cells: d.Value(".cells"),
	}
	b.findOutlooks()
	l := b.layOut(len(before.Units), cuts)
	l.settle(before)
	b.numberRows()
	var stale []*build.Unit
	for i := range b.Units {
		b.Units[i].Bound = before.reusable(b, i)
		if b.Units[i].Bound == nil {
			stale = append(stale, &b.Units[i])
		}
	}
	const unitsShared = 32 // how many a core binds at a time
	shares := slices.Collect(slices.Chunk(stale, unitsShared))
	parallel.For(len(shares), func(i int) {
		binder := build.NewBinder(&b.File)
		defer binder.Release()
		for _, u := range shares[i] {
			u.Bound = binder.Bind(u, b.sizeOf(u.AllLines()...))
			bound, listsGlobals := u.Bound, b.MayListGlobals(u)
			u.Uses = sync.OnceValue(func() map[string]build.Use { return findUses(bound, listsGlobals) })
			u.Seam = b.findSeam(u)
			u.Sound.Guards, u.Sound.Falls = b.findGuards(u)
			if old := before.namesake(u); old != nil && !u.Sound.Broken && old.Sound.Equal(u.Sound) { // only comments or spacing have changed
				u.Sound, u.Held = old.Sound, old.Held
			}
		}
	})
	return b
}

func (b *Binding) sameContext(other *Binding) bool {
	return b.context == other.context && b.Conventions == other.Conventions
}

// namesake gives the unit that has the name of one in a later version, or else the top level, if there is one.
func (b *Binding) namesake(u *build.Unit) *build.Unit {
	if len(b.Units) == 0 {
		return nil
	}
	return &b.Units[b.ByName[u.Name]]
}

func (b *Binding) reusable(next *Binding, i int) *build.Bound {
	u := &next.Units[i]
	if !b.sameContext(next) {
		return nil
	}
	if i >= len(b.Units) || b.Units[i].Name != u.Name {
		i = b.ByName[u.Name]
	}
	old := &b.Units[i]
	same := old.Outline == u.Outline &&
		slices.EqualFunc(old.Runs, u.Runs, func(x, y build.Run) bool { return x.Row == y.Row && b.SameText(x.Lines, next.Document, y.Lines) }) &&
		slices.EqualFunc(old.Displays, u.Displays, func(x, y text.Lines) bool { return b.SameText(x, next.Document, y) }) &&
		!slices.ContainsFunc(old.Callees, func(c build.Callee) bool { return c != next.Callee(c.Written, u) })
	if !same {
		return nil
	}
	return old.Bound
}

// finish looks at the procedures together, holds back those that a doubt reaches, and lists them.
func (b *Binding) finish() {
	held := make([]bool, len(b.Units))
	b.holdForUnread(held)
	b.askAboutStart()
	b.askAboutHalt()
	b.hold(held)
	b.askAboutEnds(held)
	b.askAboutTemporaries()
	b.askAboutWords()
	b.hold(held)
	b.askForUnits(held)
	b.askAboutNames(held)
	b.askAboutArguments(held)
	b.checkDirectives(held)
	b.Program = &ir.Program{Procedures: make([]*ir.Procedure, len(b.Units))}
	for i := range b.Units {
		u := &b.Units[i]
		u.Proc = u.Sound
		if held[i] {
			u.Proc = u.Held()
		}
		b.Program.Procedures[i] = u.Proc
		for _, routine := range u.Routines {
			if !slices.Contains(b.Program.Library, routine) {
				b.Program.Library = append(b.Program.Library, routine)
			}
		}
	}
}

// UnitAt gives the unit that holds a line, and the line as that unit counts it. A line that is in no unit, such as a
// title or a display's, counts as the top level's next.
func (b *Binding) UnitAt(line int) (proc, own int, inside bool) {
	i := sort.Search(len(b.spans), func(i int) bool { return b.spans[i].from > line }) - 1
	if i >= 0 {
		s := b.spans[i]
		if run := &b.Units[s.unit].Runs[s.run]; run.Has(line) {
			return s.unit, run.Before + line - run.From, true
		}
	}
	runs := b.Units[0].Runs
	i = sort.Search(len(runs), func(i int) bool { return runs[i].From > line }) - 1
	if i >= 0 {
		own = runs[i].Before + runs[i].Len()
	}
	return 0, own, false
}

// numberRows settles the position of each run's first row in a file without numbers, and tells each unit how its
// jumps may name the procedures inside it: main, to which a run goes on, and the others, which it passes by.
func (b *Binding) numberRows() {
	row := b.First
	for i, s := range b.spans {
		u := &b.Units[s.unit]
		run := &u.Runs[s.run]
		b.Units[0].Preceded, b.Units[0].Followed = b.spans[0].unit != 0, s.unit != 0
		if b.Positional {
			run.Row, run.Rows = row, b.sizeOf(run.Lines).Rows
			row += run.Rows
			if s.run > 0 {
				run.RowsBefore = u.Runs[s.run-1].RowsBefore + u.Runs[s.run-1].Rows
			}
		}
		if s.run > 0 || s.unit == 0 || !b.Numbered && u.Name != b.Main {
			continue
		}
		form, refs := b.At(run.From)
		number := b.Spelling(&form.Number, refs)
		switch {
		case u.Name == b.Main && b.Positional:
			b.Units[0].Inner += " main=" + b.Main + " main=" + strconv.Itoa(run.Row)
		case u.Name == b.Main:
			b.Units[0].Inner += " main=" + b.Main + " main=" + number
		case i > 0 && u.Ended:
			outer := &b.Units[b.spans[i-1].unit]
			if last := outer.Runs[b.spans[i-1].run]; last.To == run.From && b.spans[i-1].run+1 < len(outer.Runs) {
				outer.Inner += " " + strconv.Itoa(last.Before+last.Len()) + "=" + number
			}
		}
	}
}

// HasMarkers reports whether the file has structured markers, such as 'ie' or 'we', in the place of jumps.
func (b *Binding) HasMarkers() bool {
	return b.Has(func(s *ast.Stmt) bool { return s.Marker != 0 })
}
