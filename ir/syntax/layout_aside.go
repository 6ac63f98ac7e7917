package syntax

// openAside begins a display or a VTable, whose lines belong to no unit.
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
	aside := lines{l.from, line}
	if cutOff {
		l.strays = append(l.strays, fault{line: l.from, code: CodeSyntax, message: quote(l.display) + " is not closed"})
	}
	if l.aside == VTable {
		l.vtables = append(l.vtables, aside)
	} else {
		l.addDisplay(aside)
	}
	l.aside, l.from = Empty, line
}

// addDisplay records a display, and checks that it holds only declarations.
func (l *layout) addDisplay(display lines) {
	if l.displays == nil {
		l.displays = map[string]lines{}
	}
	if first, twice := l.displays[l.display]; twice {
		l.strays = append(l.strays, fault{
			line: display.from, code: CodeDuplicateLabel, name: l.display, related: first.from + 1,
			message: "the display " + quote(l.display) + " is already defined",
		})
		return
	}
	l.displays[l.display] = display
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
			if it.role == entryItem {
				u.displays[n] = l.displays[l.names[it.a.index()]]
				n++
			}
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
