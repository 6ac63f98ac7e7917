package syntax

import (
	"slices"
	"strconv"

	"quad/internal/parallel"
	"quad/ir"
)

// A binding is the program of one version, and where its procedures lie.
type binding struct {
	document
	context
	program *ir.Program
	units   []unit // as the program's procedures
	byName  map[string]int
	code    lines
	asides  []aside
	strays  []fault
	starts  []int // the readings of .first that remain
}

// Style is how a file is written on the whole.
type Style struct {
	Family     Family // of most statements
	NJU        bool
	Numbered   bool // statements have numbers
	Positional bool // they have none, and jumps name rows by their position
	First      int  // the position of the first row
	Compares   bool // bare comparisons in rows jump
}

// A context is all that the rest of the file decides about a procedure, but for the procedures that it calls.
type context struct {
	ir.Reading
	Style
	settings     *settings
	shared       string // what is known of globals and shared names, as a text to compare
	unknownFirst bool
	retAssigned  bool
	branchEnds   bool
	mayCompare   bool // some row gives a comparison's value unless its last field is a label
}

// bound gives this version's binding, which it makes on first use.
func (f *File) bound() *binding {
	f.bindOnce.Do(func() { f.latest.Store(f.bind(f.latest.Load())) })
	return f.latest.Load()
}

// bind reuses each unit of an earlier binding whose text, outline, context and callees are the same.
func (f *File) bind(before *binding) *binding {
	if before == nil {
		before = &binding{}
	}
	l := f.layOut(len(before.units))
	l.findDisplays()
	b := &binding{document: f.document, units: l.units, byName: l.byName, code: l.code, asides: l.asides, strays: l.strays}
	b.context = l.context()
	b.numberRows(l)
	shared := l.sharedNames(b.HasOpen)
	b.shared = shared.String()

	var stale []*unit
	for i := range b.units {
		if b.units[i].boundUnit = before.reusable(b, i); b.units[i].boundUnit == nil {
			stale = append(stale, &b.units[i])
		}
	}
	shares := slices.Collect(slices.Chunk(stale, unitsShared))
	parallel.For(len(shares), func(i int) {
		binder := newBinder(f, b, shared)
		defer binder.release()
		for _, u := range shares[i] {
			u.boundUnit = binder.bind(u)
		}
	})
	b.program = &ir.Program{Procedures: make([]*ir.Procedure, len(b.units))}
	for i := range b.units {
		b.program.Procedures[i] = b.units[i].proc
	}
	return b
}

// unitsShared is how many units a core binds at a time.
const unitsShared = 32

func (b *binding) reusable(next *binding, i int) *boundUnit {
	u := &next.units[i]
	if b.context != next.context {
		return nil
	}
	if i >= len(b.units) || b.units[i].name != u.name {
		i = b.byName[u.name]
	}
	old := &b.units[i]
	same := old.outline == u.outline &&
		slices.EqualFunc(old.runs, u.runs, func(x, y run) bool { return x.row == y.row && b.sameText(x.lines, &next.document, y.lines) }) &&
		slices.EqualFunc(old.displays, u.displays, func(x, y lines) bool { return b.sameText(x, &next.document, y) }) &&
		!slices.ContainsFunc(old.callees, func(c callee) bool { return c != next.callee(c.name) })
	if !same {
		return nil
	}
	return old.boundUnit
}

// A callee is what a call needs to know of the procedure that it names.
type callee struct {
	name    string
	defined bool
	params  int
}

func (b *binding) callee(name string) callee {
	i, defined := b.byName[name]
	if !defined || !b.units[i].declares {
		return callee{name, defined, unknown}
	}
	return callee{name, true, b.units[i].params}
}

func (l *layout) context() context {
	signs, statements := l.census.signs, l.census.families
	c := context{
		settings: l.settings, retAssigned: signs.has(retAssigned),
		branchEnds: signs.has(branchEndsSeen), mayCompare: signs.has(comparisonsGive),
	}
	c.Style = Style{
		NJU:      slices.ContainsFunc(l.units, func(u unit) bool { return u.opener == byFunction }),
		Numbered: signs.has(numbersSeen),
		Compares: signs.has(comparisonsJump),
		Family:   Family(slices.Index(statements[:], slices.Max(statements[:]))),
	}
	if c.Family == Statements && statements[Table] > 0 && !signs.has(assignmentsSeen) {
		c.Family = Table // goto L and write x fit either
	}
	c.Positional = signs.has(numericTargets) && !c.Numbered
	c.Reading = ir.Reading{
		Numbers:      l.settings.numbers,
		Writes:       signs.has(writesSeen) || l.callsBuiltinWrite(),
		HasOpen:      slices.ContainsFunc(l.units, func(u unit) bool { return u.form() == ir.Open }),
		PassesByRef:  signs.has(refsSeen) || l.settings.byRef,
		LiveOutGiven: l.settings.liveOutGiven,
	}
	switch {
	case c.Numbers != 0:
	case c.NJU:
		c.Numbers = ir.Int32
	case signs.has(colonEqualsSeen) && len(l.units) == 1:
		c.Numbers = ir.Reals
	default:
		c.Numbers = ir.Int64
	}
	c.OnlyIntegers = c.NJU && c.Numbers != ir.Reals && !signs.has(realsSeen)
	return c
}

func (l *layout) callsBuiltinWrite() bool {
	for name := range l.called {
		if name >= 0 && name < len(l.names) {
			if _, defined := l.byName[l.names[name]]; !defined && builtinNamed(l.names[name]).Op == ir.Write {
				return true
			}
		}
	}
	return false
}

// numberRows settles the number of each run's first row in a file that has none, and tells the top level of main.
func (b *binding) numberRows(l *layout) {
	if b.Positional {
		b.First, b.starts = l.firstRow()
		b.unknownFirst = len(b.starts) > 1
		var runs []*run
		for i := range b.units {
			for j := range b.units[i].runs {
				runs = append(runs, &b.units[i].runs[j])
			}
		}
		slices.SortFunc(runs, func(x, y *run) int { return x.from - y.from })
		row := b.First
		for _, r := range runs {
			r.row = row
			for p := range l.pieces(r.lines) {
				r.rows += p.rowCount()
			}
			row += r.rows
		}
		for top, i := b.units[0].runs, 1; i < len(top); i++ {
			top[i].rowsBefore = top[i-1].rowsBefore + top[i-1].rows
		}
	}
	if main, ok := b.byName["main"]; ok {
		start := b.units[main].runs[0]
		b.units[0].hasMain = true
		if first := l.itemsOn(start.from)[0]; first.role == labelItem && first.c.form() == Numeral {
			b.units[0].mainNumber = l.names[first.c.index()]
		} else if b.Positional {
			b.units[0].mainNumber = strconv.Itoa(start.row)
		}
	}
}

func (p piece) rowCount() (rows int) {
	if p.from == 0 && p.to == len(p.starts) {
		return int(p.census.rows)
	}
	for _, it := range p.ownItems() {
		if it.isRow {
			rows++
		}
	}
	return rows
}

// firstRow gives the number of the first row, and the usual starts with which every target exists.
func (l *layout) firstRow() (first int, possible []int) {
	if l.settings.firstGiven {
		return l.settings.first, nil
	}
	for _, start := range [...]int32{1, 0, 100} {
		if start <= l.census.least && l.census.most <= start+l.census.rows {
			possible = append(possible, int(start))
		}
	}
	if possible == nil {
		return 1, nil
	}
	return possible[0], possible
}

// Style says how the file is written on the whole.
func (f *File) Style() Style { return f.bound().Style }

// Numbered reports whether the file's statements have numbers.
func (f *File) Numbered() bool { return f.bound().Numbered }
