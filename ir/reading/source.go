// Package reading decides how a whole file is read: its dialect, where its code lies, and all that one line cannot
// say by itself. Each decision rests on a directive, on a recognised dialect, or on the textbooks' default while
// nothing in the file speaks against it. Where the file leaves two readings, the decision is a question.
package reading

import (
	"cmp"
	"slices"
	"strings"

	"quad/ir"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/scan"
	"quad/ir/text"
)

// Options say how to read a file. They override its directives.
type Options struct {
	Dialect string
	Numbers ir.Numbers
	LiveOut string // "R,H" or "*"; "" is not given
	// ForMany says that the options serve many files, as an editor's settings do, so this one need not have each name.
	ForMany bool
	RC      string // the text of the .quadrc in force, which the file's own directives override
}

// Source is one version of a text, cut into shapes by its dialect.
type Source struct {
	*scan.Scan
	Dialect        *dialect.Dialect
	Options        Options
	DirectiveLines []int // where the file's own stand, by their [dialect.Origin] index

	directives []dialect.Line // of the .quadrc, the file and the options
	signature  int            // by which the dialect was recognised, or -1
}

// Open reads a text.
func Open(doc *text.Document, o Options) *Source {
	s := &Source{Options: o}
	for i, c := range doc.Chunks {
		if !c.Wide && !strings.Contains(c.Text, ".") {
			continue
		}
		for line := range c.Len() {
			if directive, _ := dialect.Cut(c.Line(line)); directive != nil {
				s.DirectiveLines = append(s.DirectiveLines, doc.First(i)+line)
			}
		}
	}
	s.gather(doc)
	// The start of a large file mostly tells its dialect, which spares reading all of it twice.
	start := &Source{}
	if len(doc.Chunks) > 2 {
		start = Open(text.New(doc.Chunks[0].Text), o)
	}
	s.Dialect = start.Dialect
	name := cmp.Or(dialect.Chosen(s.directives), start.name())
	s.read(doc, name)
	s.recognise()
	return s
}

func (s *Source) name() string {
	if s.Dialect == nil {
		return dialect.Textbook
	}
	return s.Dialect.Name
}

// Edited reads the version after some edits. It shares all that the two have in common.
func (s *Source) Edited(edits []text.Edit) *Source {
	next := &Source{Scan: s.Scan.Edited(edits), Dialect: s.Dialect, Options: s.Options}
	doc := next.Document
	for i, b := range next.Blocks {
		for _, line := range b.Directives {
			next.DirectiveLines = append(next.DirectiveLines, doc.First(i)+int(line))
		}
	}
	next.gather(doc)
	if !slices.Equal(next.directives, s.directives) {
		next.read(doc, cmp.Or(dialect.Chosen(next.directives), s.name()))
	}
	next.recognise()
	return next
}

func (s *Source) gather(doc *text.Document) {
	s.directives = dialect.Lines(dialect.RC, s.Options.RC)
	for i, line := range s.DirectiveLines {
		s.directives = append(s.directives, dialect.Line{Origin: dialect.Origin{Source: dialect.File, Index: i}, Text: strings.Clone(doc.Line(line))})
	}
	for _, option := range [][2]string{{".dialect ", s.Options.Dialect}, {".numbers ", s.Options.Numbers.String()}, {".live-out ", s.Options.LiveOut}} {
		if option[1] != "" {
			s.directives = append(s.directives, dialect.Line{Origin: dialect.Origin{Source: dialect.Option}, Text: option[0] + option[1]})
		}
	}
}

// read starts from a built-in dialect, and cuts the lines again if their grammar is then another.
func (s *Source) read(doc *text.Document, name string) {
	s.Dialect = dialect.Load(name).With(s.directives, s.Dialect)
	if s.Scan == nil || s.Grammar() != s.Dialect.Grammar {
		s.Scan = scan.New(doc, parse.For(s.Dialect.Grammar))
	}
}

// recognise changes to the dialect that the lines show, unless a directive has chosen one.
// It looks again after a change, since a comment of one dialect may be a telling line of another.
func (s *Source) recognise() {
	s.signature = -1
	if dialect.Chosen(s.directives) == "" && s.changeDialect() {
		s.changeDialect()
	}
}

func (s *Source) changeDialect() (changed bool) {
	lines := make([]int, len(dialect.Signatures()))
	for i, count := range s.Counts {
		if count > 0 {
			for _, signature := range s.Shapes[i].Signatures() {
				lines[signature] += int(count)
			}
		}
	}
	var name string
	name, s.signature = dialect.Recognise(lines)
	changed = name != s.name()
	if changed {
		s.read(s.Document, name)
	}
	return changed
}

// Place gives where a word of a directive stands. One that the file does not hold is placed on its first line.
func (s *Source) Place(origin dialect.Origin, word string) text.Range {
	if origin.Source != dialect.File {
		return text.Span{End: len(s.Line(0))}.On(0)
	}
	line := s.DirectiveLines[origin.Index]
	return dialect.Place(s.Line(line), word).On(line)
}

// IsDirective reports whether a line is one.
func (s *Source) IsDirective(line int) bool {
	_, found := slices.BinarySearch(s.DirectiveLines, line)
	return found
}
