package edit

import (
	"slices"
	"strconv"
	"strings"

	"quad/ir"
	"quad/ir/interp"
	"quad/ir/syntax"
)

// Much of how a file is read is inferred from what it happens to contain. Rather than foresee what a change
// would upset, the result is read, and whatever came out otherwise is pinned by a directive or a declaration.

// pin adds the lines that make the next version read as this one does, and reports whether any was needed.
func (sh *sheet) pin(next *syntax.File) bool {
	before, after := sh.kept(), next.Program().Procedures
	pins := sh.pins
	if len(after) != len(before) {
		found := make(map[string]bool, len(after))
		for _, proc := range after {
			found[proc.Name] = true
		}
		for _, index := range before {
			if name := sh.program.Procedures[index].Name; !found[name] {
				sh.direct(".procedure " + name)
			}
		}
		return sh.pins > pins
	}
	top := sh.program.Procedures[0]
	if after[0].Numbers != top.Numbers {
		sh.direct(".numbers " + top.Numbers.String())
	}
	if next.Style().Positional && sh.style.Positional && (next.Style().First != sh.style.First || sh.breaks(next)) {
		sh.direct(".first " + strconv.Itoa(sh.style.First))
	}
	if names, flips := liveOutFlips(top, after[0]); flips && !after[0].LiveOutGiven {
		sh.direct(strings.TrimSpace(".live-out " + strings.Join(names, ", ")))
	}
	shared, globals := map[string]bool{}, map[string]bool{}
	for i, index := range before {
		if sh.program.Procedures[index] != after[i] {
			sh.pinArrays(index, after[i], shared)
			sh.pinGlobals(index, after[i], globals)
		}
	}
	return sh.pins > pins
}

// kept lists the procedures that are not dropped.
func (sh *sheet) kept() []int {
	kept := make([]int, 0, len(sh.program.Procedures))
	for index := range sh.program.Procedures {
		if !sh.dropped[index] {
			kept = append(kept, index)
		}
	}
	return kept
}

// readsAlike checks what no line can pin: that each procedure keeps its form and gets no error, and where a run starts.
func (sh *sheet) readsAlike(next *syntax.File) bool {
	before, after := sh.kept(), next.Program()
	sameForm := func(index int, proc *ir.Procedure) bool { return sh.program.Procedures[index].Form == proc.Form }
	if !slices.EqualFunc(before, after.Procedures, sameForm) || sh.breaks(next) {
		return false
	}
	entry := interp.Entry(sh.program)
	return before[interp.Entry(after)] == entry || entry == 0 && len(sh.program.Procedures[0].Quads) == 0
}

func (sh *sheet) breaks(next *syntax.File) bool {
	return !slices.EqualFunc(sh.kept(), next.Program().Procedures, func(index int, proc *ir.Procedure) bool {
		return !proc.Broken || sh.program.Procedures[index].Broken
	})
}

// direct adds a directive after those that open the file, unless it was added before.
func (sh *sheet) direct(directive string) {
	if sh.directives[directive] {
		return
	}
	line := 0
	for line+1 < len(sh.rows) && sh.row(line).kind == syntax.Directive {
		line++
	}
	r := sh.row(line)
	r.above = slices.Insert(r.above, min(len(sh.directives), len(r.above)), sh.newRow(row{text: directive}))
	sh.directives[directive] = true
	sh.pins++
}

// declare adds a declaration at the start of a procedure.
func (sh *sheet) declare(index int, word string, names []string) {
	const perLine = 16
	var rows []*row
	for some := range slices.Chunk(names, perLine) {
		rows = append(rows, sh.newRow(row{text: sh.plainIndent(index, 0) + word + " " + strings.Join(some, ", ")}))
		sh.pins++
	}
	line := sh.file.Extent(index).Start.Line
	if index == 0 {
		if len(sh.program.Procedures[0].Quads) == 0 {
			line = sh.file.Extent(1).Start.Line
		}
		r := sh.row(line)
		at := max(0, slices.IndexFunc(append(slices.Clip(r.above), r), func(r *row) bool { return !strings.HasPrefix(r.text, ".") }))
		r.above = slices.Insert(r.above, at, rows...)
		return
	}
	for line+1 < len(sh.rows) && (sh.row(line+1).kind == syntax.Declaration || sh.row(line+1).isHeading()) {
		line++
	}
	sh.row(line).below = append(rows, sh.row(line).below...)
}

// pinArrays declares each name that would become an array, or cease to be one where that shows.
// A name that procedures share is declared once, at the top level.
func (sh *sheet) pinArrays(index int, after *ir.Procedure, shared map[string]bool) {
	was := namesWith(sh.program.Procedures[index], ir.Array)
	for x, v := range after.Vars {
		word, at := "pointer", index
		if v.Is(ir.Array) == (len(was) > 0 && was[v.Name]) || v.Is(ir.Array) && sh.arrays[v.Name] {
			continue
		}
		if !v.Is(ir.Array) {
			if word = "array"; !isRead(after, ir.Var(x)) {
				continue
			}
		}
		if after.Shared(ir.Var(x)) {
			if at = 0; shared[v.Name] {
				continue
			}
			shared[v.Name] = true
		}
		sh.declare(at, word, []string{v.Name})
	}
}

// pinGlobals declares each name that was global only because the top level assigned it.
func (sh *sheet) pinGlobals(index int, after *ir.Procedure, declared map[string]bool) {
	was := namesWith(sh.program.Procedures[index], ir.Global)
	for _, v := range after.Vars {
		if !v.Is(ir.Global) && len(was) > 0 && was[v.Name] && !declared[v.Name] {
			declared[v.Name] = true
			sh.declare(0, "global", []string{v.Name})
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

func isRead(p *ir.Procedure, x ir.Var) bool {
	for s := range p.Quads {
		for slot := range p.Quads[s].Slots() {
			if p.Quads[s].Operand(slot).Reads() == x {
				return true
			}
		}
	}
	return false
}

// liveOutFlips reports whether some variable of the top level would become live at the end, or cease to be,
// and lists those that were.
func liveOutFlips(before, after *ir.Procedure) (names []string, flips bool) {
	if before == after || before.LiveOutGiven || before.Reading == after.Reading && loneResult(before) == loneResult(after) {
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
