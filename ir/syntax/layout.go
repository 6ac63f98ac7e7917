package syntax

import (
	"slices"

	"quad/ir"
)

// A layout cuts a file into units by its landmarks, without looking at its statements.
type layout struct {
	*File
	code     lines // what lies between the titles and the trailers
	census   census
	units    []unit
	byName   map[string]int // the first unit of each name
	displays map[string]int // index in asides
	asides   []aside
	called   map[int]bool // by index in names
	targets  []bool       // likewise, once it is needed
	shared   []item       // the entries of the top level's declarations
	nju      bool
	mainWord bool    // some row is main alone
	strays   []fault // of lines that belong to no unit

	// While cutting:
	open      bool // the last unit is not closed yet
	depth     int  // of braces
	aside     Kind // Display or VTable, while in one
	from      int  // where the top level went on, or the aside began
	display   string
	topLabels map[int]uint8            // by index in names
	runsSeen  int                      // of the top level, for topLabels
	label     struct{ line, name int } // the last one seen
}

func (f *File) layOut(unitsBefore int) *layout {
	l := &layout{File: f, units: make([]unit, 1, unitsBefore+1), byName: make(map[string]int, unitsBefore)}
	l.findCalls()
	l.findCode()
	l.from, l.label.line, l.topLabels = l.code.from, unknown, map[int]uint8{}
	for p := range f.pieces(l.code) {
		l.cut(p)
	}
	l.closeUnit(l.code.to, true)
	l.leaveTop(l.code.to)
	return l
}

func (l *layout) findCalls() {
	l.called = map[int]bool{l.lexicon.lookup("main"): true}
	for _, name := range l.settings.procedures {
		l.called[l.lexicon.lookup(name)] = true
	}
	for name := range l.settings.params {
		l.called[l.lexicon.lookup(name)] = true
	}
	for _, c := range l.chunks {
		for _, i := range c.landmarks {
			if it := &c.items[i]; it.Op == ir.Call {
				l.called[it.c.index()] = true
			} else if it.Kind == Word && l.names[it.c.index()] == "main" {
				l.mainWord = true
			}
		}
	}
}

// cut follows the landmarks of a piece, and its labels wherever one could open a procedure.
func (l *layout) cut(p piece) {
	labels := p.labels
	for n := 0; n <= len(p.landmarks); n++ {
		next := uint32(len(p.items))
		if n < len(p.landmarks) {
			next = p.landmarks[n]
		}
		passed, _ := slices.BinarySearch(labels, next)
		if u := l.current(); l.depth == 0 && u.opener != byFunction {
			for _, i := range labels[:passed] {
				if it := &p.items[i]; p.holds(it) {
					l.passLabel(p.first+int(it.line), it.c.index())
				}
			}
		}
		labels = labels[passed:]
		if n < len(p.landmarks) && p.holds(&p.items[next]) {
			l.passLandmark(p.first+int(p.items[next].line), &p.items[next], entriesAfter(p.items, int(next)))
		}
	}
}

func (p piece) holds(it *item) bool { return p.from <= int(it.line) && int(it.line) < p.to }

// entriesAfter gives the list of the body at i.
func entriesAfter(items []item, i int) []item {
	end := i + 1
	for end < len(items) && items[end].role == entryItem {
		end++
	}
	return items[i+1 : end]
}

// current gives the unit that the lines being cut belong to.
func (l *layout) current() *unit {
	if l.open {
		return &l.units[len(l.units)-1]
	}
	return &l.units[0]
}

func (l *layout) passLabel(line, name int) {
	if l.aside != Empty {
		return
	}
	l.label.line, l.label.name = line, name
	if u := l.current(); l.called[name] && (!l.open || u.runs[0].from != line && u.name != l.names[name]) {
		l.openUnit(line, l.names[name], byLabel)
	} else if l.open && u.runs[0].from != line && l.topJumpsTo(name) {
		l.closeUnit(line, false)
	}
}

// topJumpsTo reports whether the top level so far has a jump to a label. If that stands in a procedure that has
// only a marker or a label, the jump is there to pass the procedure by, and the top level goes on.
func (l *layout) topJumpsTo(name int) bool {
	for runs := l.units[0].runs; l.runsSeen < len(runs); l.runsSeen++ {
		for p := range l.pieces(runs[l.runsSeen].lines) {
			for _, it := range p.ownItems() {
				if it.role == labelItem {
					l.topLabels[it.c.index()] = defined
				} else if target := it.target(); it.Op.IsJump() && target != 0 && l.topLabels[target.index()] == 0 {
					l.topLabels[target.index()] = awaited
				}
			}
		}
	}
	return l.topLabels[name] == awaited
}

// What the top level has done with a label so far.
const (
	awaited = iota + 1
	defined
)

func (l *layout) passLandmark(line int, it *item, entries []item) {
	if l.aside != Empty && l.passAside(line, it) {
		return
	}
	switch u := l.current(); it.Kind {
	case Header:
		l.passHeader(line, it, entries)
	case Word:
		if l.depth == 0 && (l.called[it.c.index()] || l.opensUncalled(line, it)) {
			l.openUnit(line, l.names[it.c.index()], byMarker)
		}
	case Prologue:
		l.passPrologue(line, it, entries)
	case Footer:
		if l.open && l.depth == 0 {
			l.closeUnit(line+1, false)
		}
	case Display, VTable:
		l.openAside(line, it)
	case Open:
		if l.open && l.depth == 0 && line == u.runs[0].from+1 {
			u.opener, u.declares, l.depth = byBraces, true, 1
		}
	case Try, Catch, Close:
		l.passBrace(line, it)
	case Declaration:
		// A compiler that lists its locals in rows seldom lists the parameters too, so those leave a procedure open.
		// So does a declaration of temporaries, which are local anyway.
		u.declares = u.declares || it.row == 0 && slices.ContainsFunc(entries, func(e item) bool { return e.a&tempBit == 0 })
		if !l.open {
			l.shared = append(l.shared, entries...)
		}
	case Formal, Statement:
		if it.Kind == Formal || it.Flags.Has(MayReceive) && u.opener == byFunction {
			u.declares, u.params = true, u.params+1
		}
		u.halts = u.halts || it.Op == ir.Halt
	}
}

// opensUncalled reports whether (f, _, _, _) opens a procedure that nothing calls: it must stand where one can begin,
// in a file whose main opens that way.
func (l *layout) opensUncalled(line int, it *item) bool {
	if it.family == Statements || !l.mainWord {
		return false
	}
	for line--; line >= l.code.from; line-- {
		for _, before := range l.itemsOn(line) {
			if before.role == bodyItem && before.Kind != Decoration && before.Kind != Directive {
				return before.Kind == Footer || before.Kind == Statement && !before.Op.FallsThrough()
			}
		}
	}
	return true
}

func (l *layout) passHeader(line int, it *item, entries []item) {
	how := byMarker
	switch {
	case it.Flags.Has(Braced):
		how = byBraces
	case it.Flags.Has(Function) && l.nju:
		how = byFunction
	}
	name := l.names[it.c.index()]
	// The label that stands just before a header of the same name is part of it.
	if u := l.current(); u.opener == byLabel && u.name == name && line <= u.runs[0].from+1 {
		u.opener, u.headerLine = how, line-u.runs[0].from
	} else {
		l.openUnit(line, name, how)
	}
	u := l.current()
	u.declares, u.params = how != byMarker || len(entries) > 0, len(entries)
	if how == byBraces {
		l.depth = 1
	}
	if it.Flags.Has(Displayed) {
		u.displays = make([]lines, len(entries))
	}
	if slices.ContainsFunc(l.itemsOn(line), func(it item) bool { return it.Kind == Broken }) {
		u.params = unknown
	}
	if it.Flags.Has(Closed) {
		l.depth = 0
		l.closeUnit(line+1, false)
	}
}

func (l *layout) passPrologue(line int, it *item, entries []item) {
	if l.label.line == unknown || line > l.label.line+1 {
		return
	}
	if !l.open || l.current().runs[0].from != l.label.line {
		l.openUnit(l.label.line, l.names[l.label.name], byLabel)
	}
	u := l.current()
	u.declares, u.params = it.Flags.Has(Listed), len(entries)
}

func (l *layout) passBrace(line int, it *item) {
	if it.Kind == Close || it.Flags.Has(Closes) {
		if l.depth = max(l.depth-1, 0); l.depth == 0 && it.Kind == Close && l.current().opener == byBraces {
			l.closeUnit(line+1, false)
		}
	}
	if it.Kind != Close && !it.Flags.Has(Closed) {
		l.depth++
	}
}

func (l *layout) openUnit(line int, name string, how opener) {
	if l.open && l.current().runs[0].from == line { // two openers on one line: the later one counts
		l.current().name, l.current().opener = name, how
		return
	}
	l.closeUnit(line, true)
	l.leaveTop(line)
	l.units = append(l.units, unit{runs: []run{{lines: lines{line, line}}}, outline: outline{name: name, opener: how}})
	l.open, l.depth = true, 0
}

// closeUnit ends the open unit before a line. It is cut off if nothing of its own ends it.
func (l *layout) closeUnit(line int, cutOff bool) {
	if l.aside != Empty {
		l.closeAside(line, true)
	}
	if !l.open {
		return
	}
	u := l.current()
	u.runs[0].to, u.unclosed = line, cutOff && u.opener == byBraces
	if _, u.duplicate = l.byName[u.name]; !u.duplicate {
		l.byName[u.name] = len(l.units) - 1
	}
	if params, given := l.settings.params[u.name]; given && u.params == 0 && u.opener != byBraces {
		u.declares, u.params, u.paramsGiven = true, len(params), true
	}
	l.open, l.depth, l.from = false, 0, line
}

// leaveTop gives the top level the lines since it last went on.
func (l *layout) leaveTop(line int) {
	top := &l.units[0]
	if l.from < line {
		before := 0
		if n := len(top.runs); n > 0 {
			before = top.runs[n-1].before + top.runs[n-1].to - top.runs[n-1].from
		}
		top.runs = append(top.runs, run{lines: lines{l.from, line}, before: before})
	}
	l.from = line
}
