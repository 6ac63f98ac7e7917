// Package syntax is the door to the text layer: one version of a file, the program that it says, and the way
// from one to the other. The work is done by the stages below it:
//
//	text ▶ token ▶ parse (by a dialect's patterns) ▶ reading (the whole file's choices) ▶ bind
//
// and by print, which goes back from a quadruple to a line.
package syntax

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"quad/ir"
	"quad/ir/bind"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/print"
	"quad/ir/reading"
	"quad/ir/scan"
	"quad/ir/text"
)

// The types of the stages that every user of a file needs.
type (
	// Options say how to read a file.
	Options = reading.Options
	// Pos is a place in a file.
	Pos = text.Pos
	// Range is the text between two places.
	Range = text.Range
	// Span is a run of bytes in one line.
	Span = text.Span
	// TextEdit puts a text in the stead of a range.
	TextEdit = text.Edit
)

// File is one version of a text, and the program that it says. It never changes, and is safe for concurrent use.
type File struct {
	*text.Document
	source *reading.Source

	bindOnce sync.Once
	// latest is this version's binding once it is made, and until then the last that an earlier version made.
	latest   atomic.Pointer[bind.Binding]
	lastRead atomic.Pointer[parse.Line] // a line of many statements is asked for once for each
	problems func() []Problem
	habits   func() Habits
	printer  func() *print.Printer
	silences func() bool
}

func newFile(source *reading.Source, earlier *bind.Binding) *File {
	f := &File{Document: source.Document, source: source}
	f.latest.Store(earlier)
	f.problems, f.habits, f.printer = sync.OnceValue(f.findProblems), sync.OnceValue(f.findHabits), sync.OnceValue(f.newPrinter)
	f.silences = sync.OnceValue(func() bool {
		return slices.ContainsFunc(source.Blocks, func(b *scan.Block) bool { return b.Silences })
	})
	return f
}

// Parse reads a text.
func Parse(content string, o Options) *File { return newFile(reading.Open(text.New(content), o), nil) }

// Edit gives the version after some edits, which are in f's coordinates, in order, and do not overlap.
// Positions are clamped to the text. Procedures are bound when they are first asked for, so a burst of edits binds once.
func (f *File) Edit(edits ...TextEdit) *File {
	return newFile(f.source.Edited(edits), f.latest.Load())
}

// Binding gives all that is known of how the file is read.
func (f *File) Binding() *bind.Binding {
	f.bindOnce.Do(func() { f.latest.Store(bind.New(reading.New(f.source), f.latest.Load())) })
	return f.latest.Load()
}

// Program gives what the file says. A procedure is the same pointer as in the version that this one was edited
// from, as long as it says the same.
func (f *File) Program() *ir.Program { return f.Binding().Program }

// Options gives the options that the file was read with.
func (f *File) Options() Options { return f.source.Options }

// Dialect gives the dialect, with what the directives add to it.
func (f *File) Dialect() *dialect.Dialect { return f.source.Dialect }

// Read takes a line of the file apart.
func (f *File) Read(line int) *parse.Line {
	if f.source.IsDirective(line) {
		return &parse.Line{Text: f.Line(line), Form: &parse.Form{}}
	}
	last := f.lastRead.Load()
	if last == nil || last.Text != f.Line(line) {
		last = f.Binding().Read(f.Line(line))
		f.lastRead.Store(last)
	}
	return last
}

// Family gives the way in which most statements are laid out.
func (f *File) Family() parse.Family { return f.Binding().Notation.Family }

// Numbered reports whether the file's statements have numbers.
func (f *File) Numbered() bool { return f.Binding().Numbered }

// IsTemp reports whether a name is a temporary in this file, by its spelling or by .temps.
func (f *File) IsTemp(name string) bool { return f.Binding().IsTemp(name) }

// NumbersGiven reports whether the dialect, a directive or an option sets the number mode.
func (f *File) NumbersGiven() bool { return f.Dialect().Value(".numbers") != "" }

// Decisions says how the file was read, and why.
func (f *File) Decisions() []reading.Decision {
	decisions := slices.DeleteFunc(slices.Clone(f.Binding().Decisions), func(d reading.Decision) bool { return d.Quiet || d.Answers != nil })
	// That copies are like the other rows goes without saying.
	return slices.CompactFunc(decisions, func(a, b reading.Decision) bool { return a.Topic != "" && a.Why.Message == b.Why.Message })
}

// Questions lists the lines that start with a question mark. They are no statements, and rewrites leave them as they are.
func (f *File) Questions() (lines []int) {
	b := f.Binding()
	if !slices.ContainsFunc(b.Forms, func(form *parse.Form) bool { return form != nil && form.Question }) {
		return nil
	}
	for l := range b.Lines(text.Lines{To: f.LineCount()}) {
		if b.Forms[l.Shape].Question {
			lines = append(lines, l.Index)
		}
	}
	return lines
}

// IsReserved reports whether a name means something else somewhere that a variable or a procedure could stand.
func IsReserved(name string) bool {
	word, textbook := strings.ToLower(name), dialect.Load(dialect.Textbook)
	_, declares := textbook.Types[word]
	reserved := []string{"addr", "call", "lcall", "acall", "read", "input", "write", "output", "print"}
	return declares && !slices.Contains([]string{"temp", "str", "ptr"}, word) || dialect.Prefixes[word] != ir.Nop || strings.Trim(name, "_") == "" ||
		slices.Contains(reserved, word) || textbook.Constants[word] != "" || slices.Contains(dialect.Fillers, word) || word[0] == '_' && textbook.Library[word] != nil
}
