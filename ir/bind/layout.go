package bind

import (
	"strconv"
	"strings"

	"quad/internal/bit"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/build"
	"quad/ir/parse"
	"quad/ir/scan"
	"quad/ir/text"
)

// A layout cuts a file into units by its landmarks, without looking at its other statements.
type layout struct {
	*Binding
	called        map[string]bool
	declared      []declaration // at the top level
	mainWord      bool          // some row is main alone
	nests         bool          // every marker that opens a procedure has one that ends it
	headers       int
	hasPrologue   bool
	hasEdges      bool
	hasReturn     bool
	mayCallLabels bool  // the file has a call, or the word main
	callsNumbered bool  // it calls a name such as L1
	flow          *flow // made on demand
	passWord      bool  // arguments are passed by another word than param

	// While cutting:
	stack   []int // the units that are open, from the top level on
	from    int   // where the innermost went on, or the display began
	cuts    []int // the lines still ahead at which the top level goes on
	depth   int   // of braces
	display string
	heading int // the line of a #start_function, or of a parameter, that waits for its header, or unknown
	leading int // the parameters that are declared above that header
	label   struct {
		line int
		name string
	}
	topLabels map[scan.Ref]uint8
	runsSeen  int // of the top level, for topLabels
	arguments argumentCount
}

type declaration struct {
	name string
	*ast.Declaration
	size  int64
	width int32
}

// argumentCount follows what a procedure pushes and what its calls take.
type argumentCount struct {
	leading, pushed, taken int
	own                    int // of the leading ones, those that name the procedure itself
	next                   int // the line on which another leading param would stand
	uncounted              bool
}

func (b *Binding) layOut(unitsBefore int, cuts []int) *layout {
	l := &layout{Binding: b, cuts: cuts, stack: []int{0}, heading: build.Unknown, topLabels: map[scan.Ref]uint8{}}
	b.Units, b.ByName, l.label.line = make([]build.Unit, 1, unitsBefore+1), make(map[string]int, unitsBefore), build.Unknown
	b.spans = make([]span, 0, unitsBefore+1)
	l.survey()
	mayOpen := func() bool { return l.depth == 0 && !l.Headed || l.display != "" }
	for _, run := range b.Code {
		l.from = run.From
		b.eachMark(run, mayOpen, l.pass)
		l.cutBefore(run.To - 1)
		l.closeDisplay(run.To, true)
		l.endRun(run.To)
	}
	for len(l.stack) > 1 {
		l.closeUnit(l.from, false)
	}
	l.findDisplays()
	l.nameEnd()
	return l
}

// nameEnd lets the top level jump to the number after the last, which may be a procedure's.
func (l *layout) nameEnd() {
	if _, hasMain := l.ByName[l.Main]; !l.Numbered || len(l.Units) == 1 || hasMain {
		return
	}
	for line := l.Code[len(l.Code)-1].To - 1; line >= 0; line-- {
		if form, refs := l.At(line); form.Number.Kind != ast.Absent {
			if proc, _, _ := l.UnitAt(line); proc > 0 {
				l.Units[0].Inner += " main=" + strconv.FormatInt(l.Whole(&form.Number, refs)+1, 10)
			}
			return
		}
	}
}

// survey finds what must be known before the cut: which names are called, and how procedures end.
func (l *layout) survey() {
	l.called = map[string]bool{l.Main: true}
	for _, name := range l.Dialect.List(".procedure") {
		l.called[name] = true
	}
	for name := range l.Dialect.Params {
		l.called[name] = true
	}
	for _, run := range l.Code {
		l.eachMark(run, never, func(_ int, form *parse.Form, refs []scan.Ref) {
			for i := range form.Stmts {
				if s := &form.Stmts[i]; s.Op == ir.Call {
					l.noteCall(l.Spelling(&s.Name, refs))
				} else if s.Kind == ast.Word {
					l.mainWord = l.mainWord || l.Spelling(&s.Name, refs) == l.Main
				}
			}
		})
	}
	_, l.mayCallLabels = l.Lookup(l.Main)
	l.mayCallLabels = l.mayCallLabels || len(l.called) > 1
	opened := 0
	for form, count := range l.Used() {
		for i := range form.Stmts {
			switch s := &form.Stmts[i]; {
			case s.Kind == ast.Begin:
				opened, l.headers = opened+count, l.headers+count
			case s.Kind == ast.Prologue:
				l.hasPrologue = true
			case s.Kind == ast.End:
				opened, l.nests = opened-count, true
			case s.Kind == ast.Node:
				l.hasEdges = true
			case s.Op == ir.Return:
				l.hasReturn = true
			case s.Op == ir.Arg:
				l.passWord = l.passWord || !form.Receives
			}
		}
	}
	l.nests = l.nests && opened == 0
}

func (l *layout) noteCall(name string) {
	l.called[name] = true
	l.callsNumbered = l.callsNumbered || name != "" && name[len(name)-1] <= '9' && build.LooksLikeLabel(name)
}

func (l *layout) unit() *build.Unit { return &l.Units[l.stack[len(l.stack)-1]] }
func (l *layout) open() bool        { return len(l.stack) > 1 }

// start gives the first line of the innermost unit.
func (l *layout) start() int {
	if runs := l.unit().Runs; len(runs) > 0 {
		return runs[0].From
	}
	return l.from
}

// endRun gives the innermost unit the lines since it last went on.
func (l *layout) endRun(line int) {
	if u := l.unit(); l.from < line {
		before := 0
		if n := len(u.Runs); n > 0 {
			before = u.Runs[n-1].Before + u.Runs[n-1].Len()
		}
		l.spans = append(l.spans, span{l.from, l.stack[len(l.stack)-1], len(u.Runs)})
		u.Runs = append(u.Runs, build.Run{Lines: text.Lines{From: l.from, To: line}, Before: before})
	}
	l.from = max(l.from, line)
}

// cutBefore ends the open procedures at each cut up to a line.
func (l *layout) cutBefore(line int) {
	for ; len(l.cuts) > 0 && l.cuts[0] <= line; l.cuts = l.cuts[1:] {
		l.closeAll(l.cuts[0])
	}
}

func (l *layout) pass(line int, form *parse.Form, refs []scan.Ref) {
	l.cutBefore(line)
	for i := range form.Labels {
		l.passLabel(line, &form.Labels[i].Part, refs)
	}
	for i := range form.Stmts {
		s := &form.Stmts[i]
		if l.display != "" && l.passDisplayed(line, s) {
			continue
		}
		switch u := l.unit(); s.Kind {
		case ast.Labelled:
			l.passLabel(line, &s.Name, refs)
		case ast.Nothing:
			l.arguments.next += int(bit.Of(line == l.arguments.next))
		case ast.Heading:
			l.heading = line
		case ast.Begin, ast.Displayed:
			l.passHeader(line, s, form, refs)
		case ast.Word:
			if name := l.Spelling(&s.Name, refs); l.depth == 0 && !l.isOpening(name) && (l.called[name] || l.isUncalledRow(line, form)) {
				l.openUnit(line, name, build.ByMarker, false)
			}
		case ast.Prologue:
			l.passPrologue(line, s)
		case ast.End:
			if l.open() && l.depth == 0 {
				l.closeUnit(line+1, true)
			}
		case ast.Display:
			l.closeAll(line)
			l.endRun(line)
			l.display = l.Spelling(&s.Name, refs)
		case ast.Open, ast.Try, ast.Catch, ast.Close:
			l.passBrace(line, s)
		case ast.Declare:
			l.passDeclaration(s, form, refs)
		case ast.Formal, ast.Pop:
			if s.Kind == ast.Formal && !l.open() && l.headsHeader(line) {
				l.leading += len(s.List)
				if l.heading == build.Unknown {
					l.heading = line
				}
			} else if s.Kind == ast.Formal || l.arguments.taken == 0 && !l.arguments.uncounted {
				u.Declares, u.Params = true, u.Params+max(len(s.List), int(bit.Of(s.Kind == ast.Pop)))
			}
		case ast.Quad:
			l.passArguments(line, s, form, refs)
		}
	}
}

// headsHeader reports whether only parameters stand between a line and a header.
func (l *layout) headsHeader(line int) bool {
	const most = 256
	for next := line + 1; next < min(line+most, l.LineCount()); next++ {
		if form, _ := l.At(next); len(form.Stmts) == 0 || form.Stmts[0].Kind != ast.Formal {
			return len(form.Stmts) > 0 && form.Stmts[0].Kind == ast.Begin
		}
	}
	return false
}

// isOpening reports whether a name is that of the procedure that is open, as a label under its header is.
func (l *layout) isOpening(name string) bool {
	return l.open() && strings.TrimRight(l.unit().Name, "'") == name
}

func (l *layout) passLabel(line int, label *ast.Part, refs []scan.Ref) {
	if l.display != "" || l.depth > 0 || l.Headed {
		return
	}
	name := l.Spelling(label, refs)
	l.label.line, l.label.name = line, name
	switch later := !l.open() || l.start() != line; {
	case later && !l.isOpening(name) && (l.called[name] || l.isUncalledLabel(line, name)):
		l.openUnit(line, name, build.ByLabel, false)
	case later && l.open() && !l.nests && label.InLine() && l.topJumpsTo(refs[label.Slot]):
		l.closeUnit(line, false)
	}
}

// What the top level has done with a label so far.
const (
	awaited = iota + 1
	defined
)

// topJumpsTo reports whether the top level so far has a jump to a label. If that stands in a procedure that has
// only a marker or a label, the jump is there to pass the procedure by, and the top level goes on.
func (l *layout) topJumpsTo(name scan.Ref) bool {
	for runs := l.Units[0].Runs; l.runsSeen < len(runs); l.runsSeen++ {
		for line := range l.Lines(runs[l.runsSeen].Lines) {
			form := l.Forms[line.Shape]
			for _, label := range form.Labels {
				l.topLabels[line.Refs[label.Slot]] = defined
			}
			for i := range form.Stmts {
				if s := &form.Stmts[i]; s.Kind == ast.Labelled && s.Name.InLine() {
					l.topLabels[line.Refs[s.Name.Slot]] = defined
				} else if s.Target.InLine() && l.topLabels[line.Refs[s.Target.Slot]] == 0 {
					l.topLabels[line.Refs[s.Target.Slot]] = awaited
				}
			}
		}
	}
	return l.topLabels[name] == awaited
}

func (l *layout) passHeader(line int, s *ast.Stmt, form *parse.Form, refs []scan.Ref) {
	name, start := l.Spelling(&s.Name, refs), line
	if l.heading != build.Unknown {
		start, l.heading = l.heading, build.Unknown
	}
	// The label that stands just before a header of the same name is part of it.
	if u := l.unit(); u.Opener == build.ByLabel && u.Name == name && line <= l.start()+1 {
		u.Opener = build.ByMarker
	} else {
		l.openUnit(start, name, build.ByMarker, l.nests && len(form.Stmts) == 1)
	}
	u := l.unit()
	u.HeaderLine, u.Params, l.leading = line-l.start(), len(s.List)+l.leading, 0
	if s.Count.Kind != ast.Absent {
		u.Params = int(min(l.Whole(&s.Count, refs), mostParameters))
	}
	u.Declares = l.Headed || u.Params > 0
	if s.Kind == ast.Displayed {
		u.Displays = make([]text.Lines, len(build.DisplayNames(l.Reading, s, refs)))
	}
	l.arguments.next = line + 1
}

// mostParameters bounds the number that a header may give in place of names.
const mostParameters = 10_000

func (l *layout) passPrologue(line int, s *ast.Stmt) {
	switch {
	case l.open() && line <= l.start()+1:
	case l.label.line != build.Unknown && line <= l.label.line+1:
		l.openUnit(l.label.line, l.label.name, build.ByLabel, false)
	default:
		return
	}
	if u := l.unit(); s.Listed {
		u.Declares, u.Params = true, len(s.List)
	}
	l.arguments.next = line + 1
}

func (l *layout) passBrace(line int, s *ast.Stmt) {
	switch u := l.unit(); {
	case s.Kind == ast.Close:
		l.depth = max(l.depth-1, 0)
		if l.depth == 0 && u.Opener == build.ByBraces {
			l.closeUnit(line+1, true)
		}
	case s.Kind != ast.Open:
		l.depth++
	case l.open() && l.depth == 0 && line <= l.start()+u.HeaderLine+1:
		u.Opener, u.Declares, l.depth = build.ByBraces, true, 1
	}
}

func (l *layout) passDeclaration(s *ast.Stmt, form *parse.Form, refs []scan.Ref) {
	for i := range s.List {
		entry := &s.List[i]
		name := l.Spelling(entry, refs)
		// A compiler that lists its locals in rows seldom lists the parameters too, so those leave a procedure open.
		// So does a declaration of temporaries, which are local anyway.
		if u := l.unit(); form.Row == nil && !l.IsTemp(name) && !entry.Traits.Is(ir.Global) {
			u.Declares = true
		}
		if !l.open() || l.MayListGlobals(l.unit()) && (l.ShareAll || l.Dialect.Matches(".shared", name)) {
			l.declared = append(l.declared, declaration{name, entry.Declaration, l.SizeOf(entry, refs), l.WidthOf(entry, refs)})
		}
	}
}

func (l *layout) passArguments(line int, s *ast.Stmt, form *parse.Form, refs []scan.Ref) {
	switch a := &l.arguments; {
	case s.Op == ir.Arg:
		a.pushed++
		if line != a.next || s.A.Kind != ast.Variable || l.IsTemp(l.Spelling(&s.A, refs)) {
			break
		}
		last := len(refs) - 1
		if own := s.A.Slot < last && form.Rule.Textbook() && l.isOpening(l.Names[refs[last]].Text); own || form.Receives {
			a.own, a.leading, a.next = a.own+int(bit.Of(own)), a.leading+1, line+1
		}
	case s.Op == ir.Call && s.Count.Kind != ast.Absent:
		a.taken += int(l.Whole(&s.Count, refs))
	case s.Op == ir.Call && !s.Listed:
		a.uncounted = true
	}
}

// formals gives how many of the param lines that open a procedure receive parameters: all where the file passes
// arguments by another word or where they name the procedure, as (arg, x, _, f) does, and else those that no call takes.
func (l *layout) formals() int {
	switch a := &l.arguments; {
	case l.passWord || a.own == a.leading:
		return a.leading
	case a.uncounted:
		return 0
	default:
		return min(max(a.pushed-a.taken, 0), a.leading)
	}
}

func (l *layout) openUnit(line int, name string, how build.Opener, inside bool) {
	if l.open() && l.start() == line { // two openers on one line: the later one counts
		l.unit().Name, l.unit().Opener = name, how
		return
	}
	l.closeDisplay(line, true)
	if !inside {
		l.closeAll(line)
	}
	l.endRun(line)
	l.Units = append(l.Units, build.Unit{Outline: build.Outline{Name: name, Opener: how}})
	l.stack, l.depth, l.arguments = append(l.stack, len(l.Units)-1), 0, argumentCount{next: line + 1}
}

func (l *layout) closeAll(line int) {
	for l.open() {
		l.closeUnit(line, false)
	}
}

// closeUnit ends the innermost unit before a line. It is ended if that is by a line of its own.
func (l *layout) closeUnit(line int, ended bool) {
	l.endRun(line)
	u, index := l.unit(), l.stack[len(l.stack)-1]
	u.Ended, u.Unclosed = ended, !ended && u.Opener == build.ByBraces
	_, u.Duplicate = l.ByName[u.Name]
	for u.Duplicate && l.Nested {
		u.Name += "'"
		_, u.Duplicate = l.ByName[u.Name]
	}
	if !u.Duplicate {
		l.ByName[u.Name] = index
	}
	if params, given := l.Dialect.Params[u.Name]; given && u.Params == 0 {
		u.Declares, u.Params, u.ParamsGiven = true, len(params)-1, true
	} else if u.Params == 0 && u.Opener != build.ByBraces && l.formals() > 0 {
		u.Declares, u.Params, u.Leading = true, l.formals(), l.formals()
	}
	l.stack, l.depth, l.arguments = l.stack[:len(l.stack)-1], 0, argumentCount{}
}
