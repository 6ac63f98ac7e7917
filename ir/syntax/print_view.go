package syntax

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// This file is what ir/edit needs to know of the lines that it rewrites.

// Outline is what is known of a line without reading it again.
type Outline struct {
	Meaning
	Number      string
	Labels      []string // with the name of a Word, which may be one
	HasPosition bool     // it counts where jumps name rows by their position
}

// Outline gives the outline of a line.
func (f *File) Outline(line int) (o Outline) {
	items := f.itemsOn(line)
	for i := range items {
		switch it := &items[i]; {
		case it.role == labelItem && it.c.form() == Numeral && i == 0 && (len(items) < 2 || items[1].Kind != Empty || items[1].role == labelItem):
			o.Number = f.names[it.c.index()]
		case it.role == labelItem || it.role == bodyItem && it.Kind == Word:
			o.Labels = append(o.Labels, f.names[it.c.index()])
		}
		if it := &items[i]; it.role == bodyItem && o.Kind == Empty {
			o.Meaning = it.Meaning
		}
		o.HasPosition = o.HasPosition || items[i].isRow
	}
	return o
}

// NumberOn gives the number of a line, or "".
func (f *File) NumberOn(line int) string {
	if items := f.itemsOn(min(line, f.lineCount()-1)); len(items) > 0 && items[0].role == labelItem && items[0].c.form() == Numeral {
		return f.names[items[0].c.index()]
	}
	return ""
}

// EachName yields every name, label, statement number and string that the file has, some more than once.
// Where all names are live at the end, so are those that earlier versions had: each still stands for its last value.
func (f *File) EachName(yield func(string) bool) {
	present := make([]bool, len(f.names))
	for _, c := range f.chunks {
		for i := range c.items {
			for _, r := range [...]ref{c.items[i].dst, c.items[i].a, c.items[i].b, c.items[i].c} {
				if form := r.form(); form != Missing && form != Constant {
					present[r.index()] = true
				}
			}
		}
	}
	all := slices.Contains(f.settings.liveOut, "*")
	for i, name := range f.names {
		if (all || present[i]) && !yield(name) {
			return
		}
	}
	for _, names := range append(slices.Collect(maps.Values(f.settings.params)), f.settings.liveOut, f.settings.procedures) {
		for _, name := range names {
			if !yield(name) {
				return
			}
		}
	}
}

// Scanner takes one line after another apart, without making garbage.
type Scanner struct{ reader }

// Scanner gives a scanner that knows the file's operators.
func (f *File) Scanner() *Scanner { return &Scanner{reader{rows: f.settings.rows}} }

// Scan takes a line apart. The shape is good until the next call.
func (s *Scanner) Scan(line string) *Shape {
	s.read(line, classesOf(line))
	return &s.Shape
}

// Divisor gives the b of the line last scanned, if that is x = a // b.
func (s *Scanner) Divisor(line string) (word Part, ok bool) { return s.divisor(line) }

// JumpTarget gives the target of a line that is a jump. That of (<, a, b, L) stands where a result would.
func (s *Shape) JumpTarget() Part {
	if s.Flags.Has(MayJump) {
		return s.Parts[Dst]
	}
	return s.Parts[Target]
}

// IsSound reports whether the line reads without a flaw of its own.
func (s *Shape) IsSound() bool { return s.flaw.message == "" && s.Kind != Broken && s.Kind != Prose }

// StringEnd gives the end of the quoted string that opens at a place in a line, or that place if none does.
func StringEnd(line string, at int) int {
	if first, _ := utf8.DecodeRuneInString(line[at:]); !strings.ContainsRune(`"“”'‘’＂＇′´`, first) {
		return at
	}
	folded, origin := fold(line)
	i, _ := slices.BinarySearch(origin, int32(at))
	if c := (cursor{text: folded, end: len(folded)}); i < len(folded) && c.opensString(i) {
		return int(origin[c.stringEnd(i)])
	}
	return at
}
