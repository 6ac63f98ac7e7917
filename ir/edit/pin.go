package edit

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"quad/ir"
	"quad/ir/ast"
	"quad/ir/reading"
	"quad/ir/syntax"
)

// Much of how a file is read is inferred from what it happens to contain. Rather than foresee what a change
// would upset, the result is read, and whatever came out otherwise is pinned by a directive or a declaration.

// pin adds the lines that make the next version read as this one does, and reports whether any was needed.
func (d *draft) pin(next *syntax.File) bool {
	before, after := d.kept(), next.Program().Procedures
	pins := len(d.added)
	d.pinDecisions(next.Binding().Decisions)
	if len(d.added) > pins {
		return true
	}
	if len(after) != len(before) {
		found := make(map[string]bool, len(after))
		for _, proc := range after {
			found[proc.Name] = true
		}
		for _, index := range before {
			if name := d.Program.Procedures[index].Name; !found[name] {
				d.direct(".procedure " + name)
			}
		}
		return len(d.added) > pins
	}
	for _, directive := range next.Binding().NewlyAsked(d.Binding) { // such as when the change has taken the last jump to some code
		d.direct(directive)
	}
	if len(d.added) > pins {
		return true
	}
	top := d.Program.Procedures[0]
	if top.PassesByRef && !after[0].PassesByRef && len(after) > 1 {
		d.direct(".by-ref")
	}
	if names, flips := liveOutFlips(top, after[0], d.plans[0] != nil && d.plans[0].versions); flips && !after[0].LiveOutGiven {
		d.direct(strings.TrimSpace(".live-out " + strings.Join(names, ", ")))
	}
	shared := declarations{}
	for _, flaw := range next.Binding().Flaws { // a name that a directive has is no longer in the code
		if flaw.OfName && d.Units[0].Var(flaw.Word) != ir.NoVar {
			shared["var"] = append(shared["var"], flaw.Word)
		}
	}
	for i, index := range before {
		old, own := d.Program.Procedures[index], declarations{}
		if old == after[i] {
			continue
		}
		lost := lostGlobals(old, after[i])
		if !d.Notation.OwnOnly {
			shared["global"] = append(shared["global"], lost...)
			d.findDeclarations(old, after[i], own, shared)
			d.declareAll(index, own)
		} else if lost != nil { // such a dialect has no word for a global
			d.direct(".shared " + strings.Join(lost, ", "))
		}
	}
	d.declareAll(0, shared)
	return len(d.added) > pins
}

// pinDecisions says by a directive what the file decided by itself, and would now decide otherwise or be asked.
func (d *draft) pinDecisions(next []reading.Decision) {
	for _, was := range d.Decisions {
		i := slices.IndexFunc(next, func(now reading.Decision) bool { return now.Topic == was.Topic })
		if was.Topic != "" && was.Answers == nil && i >= 0 && (next[i].Directive != was.Directive || next[i].Answers != nil) {
			d.direct(was.Directive)
			if was.Topic == ".dialect" {
				return // the rest may follow from it
			}
		}
	}
}

// direct adds a directive after those that open the file, unless it was added before.
func (d *draft) direct(directive string) {
	if !d.directives[directive] {
		r := row{slot: above(d.file.AfterDirectives().Line), source: -1, old: -1, change: &change{text: directive}}
		d.added, d.directives[directive] = slices.Insert(d.added, len(d.directives), r), true
	}
}

// declare adds a line after the heading and the declarations that open a procedure.
func (d *draft) declare(index int, text string) {
	line := d.file.Extent(index).Start.Line
	if index == 0 && len(d.Program.Procedures[0].Quads) == 0 && len(d.Units) > 1 {
		line = d.file.Extent(1).Start.Line
	}
	place := above(line)
	for ; index > 0 && line < d.file.LineOf(index, 0); line++ {
		form, _ := d.At(line)
		if line == place.line() && place == above(line) || slices.ContainsFunc(form.Stmts, func(s ast.Stmt) bool {
			return s.Kind == ast.Declare || s.Kind == ast.Formal || s.Kind == ast.Pop || s.Kind == ast.Open || s.Op == ir.Arg || s.Kind >= ast.Heading && s.Kind <= ast.Prologue
		}) {
			place = below(line)
		}
	}
	d.added = append(d.added, row{slot: place, source: -1, old: -1, change: &change{text: text}})
}

// declarations lists names by the word that is to declare them.
type declarations map[string][]string

func (d *draft) declareAll(index int, names declarations) {
	const perLine = 16
	for _, word := range slices.Sorted(maps.Keys(names)) {
		slices.Sort(names[word])
		for some := range slices.Chunk(slices.Compact(names[word]), perLine) {
			d.declare(index, d.indentNear(d.file.LineOf(index, 0))+word+" "+strings.Join(some, ", "))
		}
	}
}

// lostGlobals lists the names that would cease to be global, as when the top level no longer assigns them.
func lostGlobals(old, after *ir.Procedure) (names []string) {
	globals := namesWith(old, ir.Global)
	for _, v := range after.Vars {
		if globals[v.Name] && !v.Is(ir.Global) {
			names = append(names, v.Name)
		}
	}
	return names
}

// findDeclarations notes each name that would become an array, or cease to be one where that shows.
// Those that procedures share must be declared at the top level.
func (d *draft) findDeclarations(old, after *ir.Procedure, own, shared declarations) {
	arrays := namesWith(old, ir.Array)
	read := sync.OnceValue(func() []bool { return variablesRead(after) })
	for x, v := range after.Vars {
		var word string
		switch {
		case v.Is(ir.Array) && !arrays[v.Name] && (!d.arrays[v.Name] || after.Form != ir.TopLevel && !after.Shared(ir.Var(x))):
			word = "pointer"
		case !v.Is(ir.Array) && arrays[v.Name] && read()[x]:
			word = "array"
		default:
			continue
		}
		if after.Shared(ir.Var(x)) {
			shared[word], d.arrays[v.Name] = append(shared[word], v.Name), word == "array"
		} else {
			own[word] = append(own[word], v.Name)
		}
	}
}

func namesWith(p *ir.Procedure, trait ir.Traits) (names map[string]bool) {
	for _, v := range p.Vars {
		if v.Is(trait) {
			if names == nil {
				names = map[string]bool{}
			}
			names[v.Name] = true
		}
	}
	return names
}

func variablesRead(p *ir.Procedure) []bool {
	read := make([]bool, len(p.Vars))
	for s := range p.Quads {
		for slot := range p.Quads[s].Slots() {
			read[p.Quads[s].Operand(slot).Reads()] = true
		}
	}
	return read
}

// liveOutFlips reports whether some variable of the top level would become live at the end, or cease to be,
// and lists those that were.
func liveOutFlips(before, after *ir.Procedure, renamed bool) (names []string, flips bool) {
	if before == after || before.LiveOutGiven || !renamed && before.Reading == after.Reading && loneResult(before) == loneResult(after) {
		return nil, false
	}
	ends := endings(after)
	live := func(p *ir.Procedure, x int) (at [ir.Endings]bool) {
		for how := range ir.Endings {
			at[how] = ends[how] && p.LiveAtEnd(ir.Var(x), how)
		}
		return at
	}
	was, always := map[string][ir.Endings]bool{}, map[string]bool{}
	for x, v := range before.Vars {
		was[v.Name], always[v.Name] = live(before, x), v.Is(ir.Global|ir.Addressed)
		if v.Is(ir.Assigned) && !v.Is(ir.Global) && was[v.Name] != [ir.Endings]bool{} {
			names = append(names, v.Name)
		}
	}
	for x, v := range after.Vars {
		flips = flips || v.Is(ir.Assigned) && !v.Is(ir.Global|ir.Addressed) && !always[v.Name] && live(after, x) != was[v.Name]
	}
	return names, flips
}

func loneResult(top *ir.Procedure) string {
	for _, v := range top.Vars {
		if v.Is(ir.Temp) && v.Is(ir.LiveOut) {
			return v.Name
		}
	}
	return ""
}

// endings gives the ways in which a procedure may end, as far as its statements show.
func endings(p *ir.Procedure) (ends [ir.Endings]bool) {
	ends[ir.PlainEnd] = len(p.Quads) == 0 || p.Quads[p.End()-1].Op.FallsThrough()
	for s := range p.Quads {
		switch q := &p.Quads[s]; {
		case q.Op == ir.Return || q.Op == ir.Halt || q.Op == ir.Throw:
			ends[q.Ending()] = true
		case (q.Op.IsJump() || q.Op == ir.Catch) && q.Target == p.End():
			ends[ir.PlainEnd] = true
		}
	}
	return ends
}
