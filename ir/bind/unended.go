package bind

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"quad/analysis/cfg"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/build"
	"quad/ir/dialect"
	"quad/ir/reading"
)

// A procedure that no line ends runs on to the next. If its compiler wrote the top level's code after it,
// that code would be called dead.

var endAsked = message.New("ambiguous.procedure-end", "no line ends '{name}', so this may be a part of it or of the top level")

// findSeam looks for the statement at which the top level may go on: one that no run reaches, one that is indented
// as the header is and the body is not, one under a comment that says so, or a call of the procedure itself that no run gets past.
func (b *Binding) findSeam(u *build.Unit) (seam build.Seam) {
	p := u.Sound
	returns := func(q ir.Quad) bool { return q.Op == ir.Return }
	if !b.mayGoOn(u) {
		return seam
	}
	line := func(s int) int { return u.LineOf(int(u.Origins[s].Line)) }
	header := b.indentOf(u.LineOf(u.HeaderLine))
	indented := b.indentOf(line(0)) > header
	reached := reacher(p)
	furthest, block, returned, falls, gaps, gap := ir.Stmt(0), 0, false, true, 0, 0
	for s := range p.Quads {
		q := &p.Quads[s]
		if q.Op == ir.Catch {
			return seam
		}
		if furthest == ir.Stmt(s) {
			block = s
		}
		// All that a jump passes counts as reached, but for the gotos that compilers leave after a return.
		falls = falls || furthest == ir.Stmt(s) || furthest > ir.Stmt(s) && (q.Op != ir.Goto || reached(ir.Stmt(s)))
		switch {
		case s == 0 || furthest > ir.Stmt(s):
		case indented && q.Op != ir.Return && b.indentOf(line(s)) <= header && !b.hasMargin(line(s)),
			q.Op != ir.Return && line(s) > line(s-1)+1 && u.Name != b.Main && b.saysEnd(line(s-1)+1, line(s)) && (!falls || !slices.ContainsFunc(p.Quads[s:], returns)):
			return build.Seam{At: ir.Stmt(s), Shown: true, Exact: true}
		case !falls && q.Op.FallsThrough() && q.Op != ir.Nop: // compilers leave stray jumps and returns
			parted := b.isBlank(line(s)-1) || slices.ContainsFunc(p.Quads[s:], func(q ir.Quad) bool { return q.Op == ir.Call && q.List.Callee == b.Main })
			calls := slices.ContainsFunc(p.Quads[s:], func(q ir.Quad) bool { return q.Op == ir.Call || q.Op == ir.Arg })
			return build.Seam{At: ir.Stmt(s), Exact: true, Shown: parted, Likely: calls || !indented}
		case falls && !returned && q.Op == ir.Call && q.List.Callee == u.Name:
			if block == 0 {
				block = max(s-max(q.List.Stacked, 0), 1)
			}
			return build.Seam{At: ir.Stmt(block), Shown: u.Name == b.Main, Likely: true}
		case !returned && line(s) > line(s-1)+1 && b.isBlank(line(s)-1) && b.isBlank(line(s-1)+1) && b.indentOf(line(s)) <= header:
			gaps, gap = gaps+1, s
		}
		if falls {
			furthest, returned = max(furthest, q.Target), returned || q.Op == ir.Return || q.Op == ir.Halt
			falls = q.Op.FallsThrough()
		}
	}
	if gaps == 1 && !returned && u.Name != b.Main && standsAlone(p, ir.Stmt(gap)) == ir.Stmt(gap) {
		seam.Gap = ir.Stmt(gap)
	}
	return seam
}

// mayGoOn reports whether the top level may go on in what is read as a part of a procedure.
func (b *Binding) mayGoOn(u *build.Unit) bool {
	return u.Unended() && !u.Sound.Broken && len(u.Sound.Quads) > 0 && b.Dialect.Value(".procedure-ends") != "late"
}

// startingRest finds the rest of a procedure that may be what starts the program: it needs nothing from above it, and
// calls the procedure itself with arguments or, unless it is indented, calls another or halts though this one needs arguments.
func (b *Binding) startingRest(u *build.Unit) ir.Stmt {
	if !b.mayGoOn(u) || u.Callees == nil && u.Sound.Quads[u.Sound.End()-1].Op != ir.Halt {
		return 0
	}
	p, at := u.Sound, standsAlone(u.Sound, 1)
	for s := at; s < p.End(); s++ {
		q := &p.Quads[s]
		calls := q.Op == ir.Call && q.List.Defined
		if calls && q.List.Callee == u.Name && (len(q.List.Args) > 0 || q.List.Stacked > 0) ||
			(calls || q.Op == ir.Halt && s > at) && len(p.Params) > 0 && b.indentOf(u.LineOf(int(u.Origins[s].Line))) <= b.indentOf(u.LineOf(u.HeaderLine)) {
			return at
		}
	}
	return 0
}

// standsAlone gives the first statement from one on where the rest needs nothing of what is above it:
// no parameter, no value, no argument and no jump. The rest has no return either.
func standsAlone(p *ir.Procedure, at ir.Stmt) ir.Stmt {
	set, pushed, furthest := make([]ir.Stmt, len(p.Vars)), p.End(), ir.Stmt(0) // set counts from 1
	for s := range p.End() {
		q := &p.Quads[s]
		needs := q.Op == ir.Return || q.Op.IsJump() && q.Target < at || q.List != nil && q.List.Stacked != 0 && pushed < at
		for slot := range q.Slots() {
			x := q.Operand(slot).Reads()
			needs = needs || x != ir.NoVar && set[x] <= at && (set[x] > 0 || p.Vars[x].Is(ir.Param) || p.Form == ir.Open)
		}
		if q.Op == ir.Arg {
			pushed = min(pushed, s)
		} else if q.List != nil {
			pushed = p.End()
		}
		if set[q.Dst], furthest = s+1, max(furthest, q.Target); needs || s < at {
			at = max(at, s+1, furthest)
		}
	}
	return at
}

// reacher gives a test of whether some run reaches a statement. It makes the graph when it is first asked.
func reacher(p *ir.Procedure) func(ir.Stmt) bool {
	graph := sync.OnceValues(func() (*cfg.Graph, []cfg.Block) {
		g := cfg.New(p)
		return g, g.Reachable()
	})
	return func(s ir.Stmt) bool {
		g, blocks := graph()
		_, found := slices.BinarySearch(blocks, g.BlockOf(s))
		return found
	}
}

var endComment = dialect.LazyRegexp(`(?i)^\s*(#|//|;|/\*)\W*(end\W*(of\W*)?(func(tion)?|proc(edure)?|method)\b|(main|global|top.level)( program| code| body)?\W*$)`)

// saysEnd reports whether one of some lines is a comment such as "end of function f" or "main program".
func (b *Binding) saysEnd(from, to int) bool {
	for line := from; line < to; line++ {
		if form, _ := b.At(line); len(form.Labels) == 0 && len(form.Stmts) == 0 && strings.ContainsAny(b.Line(line), "#/;") && endComment().MatchString(b.Line(line)) {
			return true
		}
	}
	return false
}

func (b *Binding) isBlank(line int) bool { return strings.TrimSpace(b.Line(line)) == "" }

func (b *Binding) indentOf(line int) int {
	text := b.Line(line)
	return len(text) - len(strings.TrimLeft(text, " \t"))
}

// hasMargin reports whether a line starts with a label or a number, which stand out of the body's indentation.
func (b *Binding) hasMargin(line int) bool {
	form, _ := b.At(line)
	return len(form.Labels) > 0 || !form.NumberRun.Empty()
}

// earlyEnds lists the lines at which the top level goes on, in a file that says that it does so where it may.
// The labels just above such a line go with it, unless the procedure jumps to them.
func (b *Binding) earlyEnds() (cuts []int) {
	for i := 0; i < len(b.Units) && b.Dialect.Value(".procedure-ends") == "early"; i++ {
		u := &b.Units[i]
		if !u.Seam.Exact {
			continue
		}
		line := u.Origins[u.Seam.At].Line
		aimed := slices.ContainsFunc(u.Sound.Quads[:u.Seam.At], func(q ir.Quad) bool { return q.Op.IsJump() && q.Target == u.Seam.At })
		for j, label := range u.Sound.Labels {
			if label.At == u.Seam.At && !aimed {
				line = min(line, u.LabelLines[j])
			}
		}
		cuts = append(cuts, u.LineOf(int(line)))
	}
	slices.Sort(cuts)
	return cuts
}

// askAboutEnds asks about each seam that the layout shows, that would explain a file without a main,
// or from which on a name is set that another procedure needs.
func (b *Binding) askAboutEnds(held []bool) {
	_, hasMain := b.ByName[b.Main]
	if hasMain && b.Notation.OwnOnly { // those dialects have no code outside procedures
		return
	}
	for i := range b.Units {
		u := &b.Units[i]
		at := u.Seam.At
		if at == 0 && !hasMain && i == len(b.Units)-1 && b.Units[0].Callees == nil { // else nothing would ever run
			at = cmp.Or(u.Seam.Gap, b.startingRest(u))
		} else if at != 0 && !u.Seam.Shown && (hasMain || !u.Seam.Likely) && !b.setsForOthers(u) {
			continue
		}
		if at != 0 && !held[i] {
			answers := []string{".procedure-ends early", ".procedure-ends late"}
			if !u.Seam.Exact {
				answers = answers[1:]
			}
			b.Decisions = append(b.Decisions, reading.Decision{
				Topic: ".procedure-ends", Directive: ".procedure-ends late", Answers: answers, Cause: reading.Unended,
				Line: u.LineOf(int(u.Origins[at].Line)), Why: endAsked.With(u.Name), Holds: reading.Everything, // what the top level assigns may be everyone's
			})
			return
		}
	}
}

func (b *Binding) setsForOthers(u *build.Unit) bool {
	for name, use := range u.Uses() {
		if use.Assigned > u.Seam.At && slices.ContainsFunc(b.Units, func(other build.Unit) bool { return other.Bound != u.Bound && other.Uses()[name].ReadFirst }) {
			return true
		}
	}
	return false
}
