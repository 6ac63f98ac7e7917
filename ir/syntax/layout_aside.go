package syntax

import (
	"cmp"
	"sort"
)

// An aside is a display or a VTable. Its lines belong to no unit.
type aside struct {
	lines
	kind Kind
	proc int // the first that names the display, or 0
}

// asideAt gives the aside that holds a line, or the zero one.
func (b *binding) asideAt(line int) aside {
	if i := sort.Search(len(b.asides), func(i int) bool { return b.asides[i].to > line }); i < len(b.asides) && b.asides[i].from <= line {
		return b.asides[i]
	}
	return aside{}
}

func (l *layout) openAside(line int, it *item) {
	l.closeUnit(line, true)
	l.leaveTop(line)
	if l.aside, l.display = it.Kind, l.names[it.c.index()]; it.Flags.Has(Closed) {
		l.closeAside(line+1, false)
	}
}

// passAside reports whether the landmark belongs to the aside.
func (l *layout) passAside(line int, it *item) bool {
	switch {
	case it.Kind == Header || it.Kind == Display || it.Kind == VTable || it.Kind == Prologue:
		l.closeAside(line, true)
		return false
	case l.aside == Display && it.Kind == Close, l.aside == VTable && it.Kind == Empty:
		l.closeAside(line+1, false)
	}
	return true
}

func (l *layout) closeAside(line int, cutOff bool) {
	l.asides = append(l.asides, aside{lines: lines{l.from, line}, kind: l.aside})
	if cutOff {
		l.strays = append(l.strays, fault{line: l.from, code: CodeSyntax, message: quote(l.display) + " is not closed"})
	}
	if l.aside == Display {
		l.addDisplay(lines{l.from, line})
	}
	l.aside, l.from = Empty, line
}

// addDisplay records a display, and checks that it holds only declarations.
func (l *layout) addDisplay(display lines) {
	if l.displays == nil {
		l.displays = map[string]int{}
	}
	if first, twice := l.displays[l.display]; twice {
		l.strays = append(l.strays, fault{
			line: display.from, code: CodeDuplicateLabel, name: l.display, related: l.asides[first].from + 1,
			message: "the display " + quote(l.display) + " is already defined",
		})
		return
	}
	l.displays[l.display] = len(l.asides) - 1
	for p := range l.pieces(lines{display.from + 1, display.to}) {
		for _, it := range p.ownItems() {
			switch stray := (fault{line: p.first + int(it.line), code: CodeSyntax}); {
			case it.role != bodyItem || it.Kind == Declaration || it.Kind == Close || it.Kind == Directive:
			case it.Kind == Broken || it.Kind == Prose:
				l.strays = append(l.strays, stray)
			default:
				stray.message = "a display holds only declarations, such as 'Lm: int m;'"
				l.strays = append(l.strays, stray)
			}
		}
	}
}

// findDisplays gives each of the notes' procedures the displays that its header names.
func (l *layout) findDisplays() {
	for i := range l.units {
		u := &l.units[i]
		if len(u.displays) == 0 {
			continue
		}
		n := 0
		for _, it := range l.itemsOn(u.runs[0].from + u.headerLine) {
			if it.role != entryItem {
				continue
			}
			if at, ok := l.displays[l.names[it.a.index()]]; ok {
				display := &l.asides[at]
				u.displays[n], display.proc = display.lines, cmp.Or(display.proc, i)
			}
			n++
		}
		if u.params = 0; u.displays[0] == (lines{}) {
			u.params = unknown
		}
		for p := range l.pieces(u.displays[0]) {
			for _, it := range p.ownItems() {
				if it.role == entryItem {
					u.params++
				}
			}
		}
	}
}
