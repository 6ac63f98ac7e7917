// Package syntax reads lines into quadruples and prints them back, in every notation.
//
// Reading has three steps. Each line is taken apart by itself (line.go) and kept as a few small items (scan.go).
// The items that open and close things cut the file into procedures (layout.go). Each procedure's items are then
// bound to its variables and labels (bind.go). An edit repeats the first step for the chunks of lines that it
// touches, and the last for the procedures whose text or reading it changed.
package syntax

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"quad/ir"
)

// Options say how to read a file. They override its directives.
type Options struct {
	Numbers ir.Numbers
	LiveOut string // "R,H" or "*"; "" is not given
	RC      string // the text of the .quadrc in force, which the file's own directives override
}

// Pos is a place in a file. Both count from 0, and Col in bytes.
type Pos struct{ Line, Col int }

// Range is the text between two places.
type Range struct{ Start, End Pos }

// TextEdit puts a text in the stead of a range.
type TextEdit struct {
	Range Range
	Text  string
}

// File is one version of a text, and the program that it says. It never changes, and is safe for concurrent use.
// Lines end at LF, CRLF or a lone CR.
type File struct {
	document
	options        Options
	settings       *settings
	lexicon        *lexicon
	names          []string
	directiveNames map[string]ref // those of .params, which no line need mention

	bindOnce sync.Once
	// latest is this version's binding once it is made, and until then the last that an earlier version made.
	latest atomic.Pointer[binding]

	problemsOnce, examplesOnce sync.Once
	problems                   []Problem
	examples                   []way

	penOnce sync.Once
	pen     *Pen
}

// Parse reads a text.
func Parse(text string, o Options) *File {
	f := &File{options: o, settings: readSettings(nil, columns{}, o)}
	f.scanAll(text)
	f.settle()
	return f
}

// Edit gives the version after some edits, which are in f's coordinates, in order, and do not overlap.
// Positions are clamped to the text. Procedures are bound when they are first asked for, so a burst of edits binds once.
func (f *File) Edit(edits ...TextEdit) *File {
	next := &File{options: f.options, settings: f.settings, lexicon: f.lexicon}
	next.latest.Store(f.latest.Load())
	f.lexicon.Lock()
	next.document = newDocument(f.edited(&scanner{reader: reader{rows: f.settings.rows}, lexicon: f.lexicon}, edits))
	next.names = f.lexicon.names
	f.lexicon.Unlock()
	if len(next.names) > next.lexicon.limit {
		next.scanAll(next.Text())
	}
	next.settle()
	return next
}

// scanAll reads the whole text with a new lexicon.
func (f *File) scanAll(text string) {
	const spareNames = 4096
	var chunks []*chunk
	chunks, f.lexicon = scanInParallel(text, f.settings.rows)
	f.document, f.names = newDocument(chunks), f.lexicon.names
	f.lexicon.limit = len(f.names) + max(len(f.names), f.lineCount()/2, spareNames)
}

// settle reads the directives and the header row if they changed, and then every line again if rows read otherwise.
func (f *File) settle() {
	var directives []string
	for _, c := range f.chunks {
		for _, line := range c.directives {
			directives = append(directives, c.line(int(line)))
		}
	}
	var c columns
	if header := f.headerLine(); header != unknown {
		c = columnsOf(f.line(header))
	}
	if before := f.settings; !before.readFrom(directives, c) {
		if f.settings = readSettings(directives, c, f.options); slices.Equal(f.settings.taught, before.taught) && c == before.rows.columns {
			f.settings.rows = before.rows
		} else {
			f.scanAll(f.Text())
		}
	}
	f.lexicon.Lock()
	defer f.lexicon.Unlock()
	f.directiveNames = map[string]ref{}
	for _, params := range f.settings.params {
		for _, name := range params {
			f.directiveNames[name] = f.lexicon.intern(name)
		}
	}
	f.names = f.lexicon.names
}

// Options gives the options that the file was read with.
func (f *File) Options() Options { return f.options }

// Text gives the whole text.
func (f *File) Text() string {
	texts := make([]string, len(f.chunks))
	for i, c := range f.chunks {
		texts[i] = c.text
	}
	return strings.Join(texts, "")
}

// LineCount counts the lines, of which the last has no line end and may be empty.
func (f *File) LineCount() int { return f.lineCount() }

// Line gives a line without its line end, and "" for one that the file does not have.
func (f *File) Line(i int) string {
	if i < 0 || i >= f.lineCount() {
		return ""
	}
	return f.line(i)
}

// LineEnd gives the end of a line: "\n", "\r\n", "\r", or "" for the last.
func (f *File) LineEnd(i int) string {
	return f.pieceAt(lines{i, i + 1}).ownText()[len(f.line(i)):]
}

// Program gives what the file says. A procedure is the same pointer as in the version that this one was edited
// from, as long as its text and its reading are the same.
func (f *File) Program() *ir.Program { return f.bound().program }

// Shape takes a line of the file apart.
func (f *File) Shape(line int) *Shape { return f.ShapeOf(f.Line(line)) }

// ShapeOf takes any line apart, as it would be read in this file.
func (f *File) ShapeOf(line string) *Shape { return &f.settings.rows.read(line).Shape }

var readers = sync.Pool{New: func() any { return new(reader) }}

// borrow reads a line with a reader that goes back to the pool of readers.
func (f *File) borrow(line int) *reader {
	r := readers.Get().(*reader)
	r.rows = f.settings.rows
	text := f.Line(line)
	r.read(text, classesOf(text))
	return r
}

func (t *rowTable) read(line string) *reader {
	r := &reader{rows: t}
	r.read(line, classesOf(line))
	return r
}

// Rows lists the spellings that the file may use: those that .op teaches, then the built-in ones. Of the rows
// with one meaning the most usual comes first.
func (f *File) Rows() []*Row { return f.settings.rows.rows }
