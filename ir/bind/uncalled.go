package bind

import (
	"slices"
	"strings"
	"unicode"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/build"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/scan"
	"quad/ir/token"
)

// A dump has all the procedures of its source, also those that nothing calls. To take one of them for dead code
// would delete it.

var (
	labelAsked   = message.New("ambiguous.uncalled-label", "nothing names '{name}', so it may start a procedure or be a plain label")
	unnamedAsked = message.New("ambiguous.unnamed-procedure", "this may start a procedure that no line names, since the file calls '{name}' and has no line for it")
)

// placeWords are what the labels inside a procedure are named with.
var placeWords = strings.Fields(`l lab lbl label bb block etq if then elif else endif ifend fi true false do while endwhile for endfor loop endloop repeat until
	switch endswitch case default cond body next inc step update break continue start begin entry end exit done after merge out ret return fin fim`)

// lineBefore gives the last statement above a line, or nil if the code starts there, and whether a label follows it.
func (l *layout) lineBefore(line int) (last *ast.Stmt, labelled bool) {
	for line--; line >= 0 && l.IsCode(line); line-- {
		before, _ := l.At(line)
		if n := len(before.Stmts); n > 0 && before.Stmts[0].Kind != ast.Decoration {
			return &before.Stmts[n-1], labelled
		}
		labelled = labelled || len(before.Labels) > 0
	}
	return nil, labelled
}

// isUncalledRow reports whether (f, _, _, _) opens a procedure: it must stand where one can begin,
// in a file whose main opens that way.
func (l *layout) isUncalledRow(line int, form *parse.Form) bool {
	if form.Family() == parse.Statements || !l.mainWord {
		return false
	}
	last, _ := l.lineBefore(line)
	return last == nil || last.Kind == ast.End || last.Kind == ast.Quad && !last.Op.FallsThrough()
}

// isUncalledLabel reports whether a label that nothing calls opens a procedure. It does if it follows a return and
// no jump goes to it or past it. Where it only may, the file is asked.
func (l *layout) isUncalledLabel(line int, name string) bool {
	if l.nests || l.hasEdges || !l.hasReturn && !l.mayCallLabels || !l.callsNumbered && build.LooksLikeLabel(name) || ir.IsBlockName(name) ||
		l.Dialect.Matches(".no-procedure", name) {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return !unicode.IsLetter(c) })
	own := slices.IndexFunc(words, func(word string) bool { return !slices.Contains(placeWords, word) })
	if own < 0 && !build.LooksLikeLabel(name) {
		return false
	}
	if l.hasPrologue && line+1 < l.LineCount() {
		if next, _ := l.At(line + 1); len(next.Stmts) > 0 && next.Stmts[0].Kind == ast.Prologue { // that line will open it
			return false
		}
	}
	last, labelled := l.lineBefore(line)
	ended := last != nil && (last.Kind == ast.End || last.Op == ir.Return) && !labelled
	if !ended && (l.hasPrologue || l.headers > 1) { // one that is not called would have such a line too
		return false
	}
	if !ended && own >= 0 && slices.Contains(placeWords, words[len(words)-1]) { // as main_end is
		return false
	}
	if l.flow == nil {
		l.flow = l.findFlow()
	}
	f := l.flow
	end, others := f.stretchEnd(line, l.LineCount()), len(f.openers) > 0
	returns := within(f.returns, line, end)
	switch {
	case f.jumpedTo[line]:
	case f.passing[line] > 0: // only the goto before it may, to let the top level go on behind the procedure
		if f.passing[line] == 1 && last != nil && last.Op == ir.Goto && !labelled && !l.open() && f.landsAfterReturn(line) {
			l.askAboutLabel(line, name)
		}
	case own >= 0 && !strings.HasPrefix(words[0], "end") && words[len(words)-1] != "end" && (ended || last == nil && returns && end < l.LineCount()):
		return true
	case within(f.quads, line, end) && !f.stems[token.StemOf(name)] || own < 0 && ended && returns:
		if others || line <= f.parted || returns && last != nil && last.Kind == ast.Quad && !last.Op.FallsThrough() && !labelled {
			l.askAboutLabel(line, name)
		}
	}
	return false
}

func (l *layout) askAboutLabel(line int, name string) {
	d := reading.Decision{Topic: ".procedure " + name, Directive: ".no-procedure " + name, Line: line, Word: name, Why: labelAsked.With(name), Holds: reading.ItsProcedure}
	d.Answers = []string{d.Topic, d.Directive}
	l.Decisions = append(l.Decisions, d)
}

// flow is where the jumps of a file go, by its lines.
type flow struct {
	passing                 []int32 // how many jumps go to each line or past it
	jumpedTo                map[int]bool
	stems                   map[string]bool // of the numbered labels that jumps name
	parted                  int             // the last return that more code follows, though no jump goes past it; or -1
	openers, returns, quads []int           // the labels that are called, and the statements
}

// within reports whether one of some sorted lines lies in a range.
func within(lines []int, from, to int) bool {
	i, _ := slices.BinarySearch(lines, from)
	return i < len(lines) && lines[i] < to
}

// stretchEnd gives the next label that is called.
func (f *flow) stretchEnd(line, lines int) int {
	if i, _ := slices.BinarySearch(f.openers, line); i < len(f.openers) {
		return f.openers[i]
	}
	return lines
}

// landsAfterReturn reports whether the jumps past a line all end just after a return.
func (f *flow) landsAfterReturn(line int) bool {
	landing := line
	for landing+1 < len(f.passing) && f.passing[landing+1] > 0 {
		landing++
	}
	i, _ := slices.BinarySearch(f.quads, landing)
	return i > 0 && f.quads[i-1] >= line && within(f.returns, f.quads[i-1], landing)
}

// findFlow follows each jump. Of several labels with one name, it means the nearest.
func (l *layout) findFlow() *flow {
	type jump struct {
		line   int
		target scan.Ref
	}
	var jumps []jump
	f := &flow{parted: -1, passing: make([]int32, l.LineCount()+1), jumpedTo: map[int]bool{}, stems: map[string]bool{}}
	places := map[scan.Ref][]int{}
	for line := range l.Lines(l.Code...) {
		form := l.Forms[line.Shape]
		place := func(p *ast.Part) {
			if !p.InLine() {
				return
			}
			places[line.Refs[p.Slot]] = append(places[line.Refs[p.Slot]], line.Index)
			if l.called[l.Spelling(p, line.Refs)] {
				f.openers = append(f.openers, line.Index)
			}
		}
		place(&form.Number)
		for i := range form.Labels {
			place(&form.Labels[i].Part)
		}
		for i := range form.Stmts {
			s := &form.Stmts[i]
			switch {
			case s.Kind == ast.Labelled:
				place(&s.Name)
			case s.Target.InLine() && !l.called[l.Spelling(&s.Target, line.Refs)]:
				jumps = append(jumps, jump{line.Index, line.Refs[s.Target.Slot]})
			case s.Op == ir.Return:
				f.returns = append(f.returns, line.Index)
			}
			if s.Kind == ast.Quad {
				f.quads = append(f.quads, line.Index)
			}
		}
	}
	for _, j := range jumps {
		lines, to := places[j.target], l.LineCount()-1 // one that goes nowhere may go anywhere below
		if i, _ := slices.BinarySearch(lines, j.line); i < len(lines) && (i == 0 || lines[i]-j.line < j.line-lines[i-1]) {
			to = lines[i]
		} else if i > 0 {
			to = lines[i-1]
		}
		name := l.Names[j.target].Text
		f.jumpedTo[to], f.stems[token.StemOf(name)] = lines != nil, true
		f.passing[min(j.line+1, to)]++
		f.passing[max(j.line, to)+1]--
	}
	for line := 1; line < len(f.passing); line++ {
		f.passing[line] += f.passing[line-1]
	}
	for _, line := range f.returns {
		if f.passing[line+1] == 0 && within(f.quads, line+1, l.LineCount()) {
			f.parted = line
		}
	}
	return f
}

// askAboutStart asks, in a file that has no line for any procedure, whether one starts after a return. It may if no
// jump goes there or past, and the code from there on calls what the file does not define.
func (b *Binding) askAboutStart() {
	top := &b.Units[0]
	if len(b.Units) > 1 || top.Callees == nil || b.Dialect.Value(".openers") != "" || top.Sound.Broken || top.Sound.Labels != nil {
		return
	}
	quads, start, furthest := top.Sound.Quads, 0, ir.Stmt(0)
	for s := range quads {
		if s > 0 && quads[s-1].Op == ir.Return && furthest < ir.Stmt(s) {
			start = s
		}
		q := &quads[s]
		furthest = max(furthest, q.Target)
		if start > 0 && q.Op == ir.Call && b.Library.Named(q.List.Callee) == nil {
			b.Decisions = append(b.Decisions, reading.Decision{
				Topic: ".procedure", Directive: ".openers headers", Answers: []string{".openers headers"},
				Line: top.LineOf(int(top.Origins[start].Line)), Why: unnamedAsked.With(q.List.Callee), Holds: reading.ItsProcedure, Cause: reading.Unnamed,
			})
			return
		}
	}
}

var haltAsked = message.New("ambiguous.last-halt", "this stands outside every procedure, so it may only mark the end of the code, or stop the run before '{name}' starts")

// askAboutHalt asks about a halt that ends the top level below a main that nothing calls or jumps to.
// Braces are the notation of the manual, in which such a halt is meant.
func (b *Binding) askAboutHalt() {
	top, main := &b.Units[0], b.ByName[b.Main]
	quads := top.Sound.Quads
	last := len(quads) - 1
	if main == 0 || b.Units[main].Braced() || last < 0 || quads[last].Op != ir.Halt || top.Sound.Broken {
		return
	}
	line := top.LineOf(int(top.Origins[last].Line))
	form, _ := b.At(line)
	goesOn := func(q ir.Quad) bool { return q.Op.IsJump() && int(q.Target) == len(quads) }
	if line < b.Units[main].LineOf(0) || form.Stmts[0].Op != ir.Halt || !form.Rule.Textbook() || b.isCalled(b.Main) || slices.ContainsFunc(quads, goesOn) {
		return
	}
	read := b.Read(b.Line(line))
	word := read.Of(read.Literals[0])
	says := ".op " + word + " means "
	if form.Row == nil {
		says = ".line " + read.Of(read.Body) + " means "
	} else if len(form.Rule.Pieces) > 1 {
		says = ".op " + word + " {status:whole} means "
	}
	d := reading.Decision{Topic: "halt", Directive: says + "halt", Line: line, Word: word, Why: haltAsked.With(b.Main), Holds: reading.Everything}
	halts := 0
	for f, count := range b.Used() {
		if f.Rule == form.Rule {
			halts += count
		}
	}
	if halts == 1 { // or else the directive would take the others away too
		d.Answers = []string{says + "nothing"}
	}
	d.Answers = append(d.Answers, d.Directive)
	b.Decisions = append(b.Decisions, d)
}
