package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"quad/analysis/cfg"
	"quad/ir"
	"quad/ir/interp"
)

// trace shows each statement as it runs. One that assigns is shown once it has its value, and a call both times.
func (r *runner) trace() {
	const deepest = 20
	var lost error // ends the run, which nobody is watching any more
	show := func(at interp.Place, value string) {
		place := r.File.RangeOf(at.Proc, at.Stmt)
		text := r.File.Line(place.Start.Line)
		if place.End.Line == place.Start.Line {
			text = text[:place.End.Col]
		}
		text = strings.Repeat("  ", min(r.machine.Depth()-1, deepest)) + printable(text[place.Start.Col:])
		_, lost = fmt.Fprintln(r.log, strings.TrimRight(fmt.Sprintf("%-9s %-28s %s", r.File.PlaceOf(at.Proc, at.Stmt), text, value), " "))
	}
	r.machine.Observe = func(at interp.Place) error {
		if q := r.quad(at); q.Dst == ir.NoVar || q.Op == ir.Call {
			show(at, "")
		}
		return lost
	}
	r.machine.Assigned = func(at interp.Place, v ir.Value) { show(at, r.destination(at)+" = "+r.machine.Show(v)) }
}

// notes says what the run took for granted.
func (r *runner) notes(c interp.Config) {
	set := map[string]bool{}
	for _, setting := range c.Set {
		_, known := r.result.Traits(setting.Name)
		pointedTo := func(d interp.Datum) bool { return d.Object == setting.Name }
		if !known && !set[setting.Name] && !slices.ContainsFunc(given(c), pointedTo) {
			fmt.Fprintf(r.log, "%s: warning: --set %s has no effect: there is no such variable outside procedures\n", r.name, setting.Name)
		}
		set[setting.Name] = true
	}
	if unset := r.unsetInputs(set); len(unset) > 0 {
		fmt.Fprintf(r.log, "%s: note: inputs read as 0 unless given, as with --set %s=1: %s\n", r.name, unset[0], strings.Join(unset, ", "))
	}
	if at := r.result.Uneven; at != nil && !r.File.NumbersGiven() {
		message := `this "/" kept its fraction, as under ".numbers real"; ".numbers int64" would drop it`
		if mode := r.program.Procedures[0].Numbers; mode != ir.Reals {
			message = fmt.Sprintf(`this "/" dropped its fraction, as under ".numbers %v"; ".numbers real" would keep it`, mode)
		}
		r.report(r.log, r.File.RangeOf(at.Proc, at.Stmt), "note", "ambiguous-division", message)
	}
}

// unsetInputs lists the first few variables that the top level read, and that nothing gives a value.
func (r *runner) unsetInputs(set map[string]bool) []string {
	const most = 8
	var names []string
	top := r.program.Procedures[0]
	for s, count := range r.machine.Counts(0) {
		for slot := 0; count > 0 && slot < top.Quads[s].Slots() && len(names) < most; slot++ {
			name := top.Vars[top.Quads[s].Operand(slot).Reads()].Name
			if traits, known := r.result.Traits(name); known && !set[name] && !traits.Is(ir.Assigned|ir.Addressed|ir.Temp) {
				names, set[name] = append(names, name), true
			}
		}
	}
	return names
}

// results prints the result of a program that does not write: what it returns, or else its live variables.
func (r *runner) results(c interp.Config) {
	if r.result.Returned {
		r.print("return", r.result.Value)
		if !r.program.Procedures[0].LiveOutGiven {
			return
		}
	}
	wanted := map[string]bool{}
	for i, proc := range r.program.Procedures {
		for s, count := range r.machine.Counts(i) {
			if x := proc.Quads[s].Dst; count > 0 && x != ir.NoVar && r.liveAtEnd(proc, x) {
				wanted[proc.Vars[x].Name] = true
			}
		}
	}
	first := map[string]float64{}
	for _, setting := range c.Set {
		if setting.Start == 0 {
			first[setting.Name] = setting.Values[0].Number.Float()
		}
	}
	for _, name := range r.result.Names() {
		traits, _ := r.result.Traits(name)
		stored := traits.Is(ir.Addressed) && !traits.Is(ir.Array) && r.result.Variable(name).Float() != first[name]
		if wanted[name] || stored {
			r.print(name, r.result.Variable(name))
		}
	}
}

func (r *runner) liveAtEnd(proc *ir.Procedure, x ir.Var) bool {
	return proc.Shared(x) || proc.Form == ir.TopLevel && r.result.TopEnded && proc.LiveAtEnd(x, r.result.TopEnding)
}

// dump prints all that has a name, and the objects that can be reached from it.
func (r *runner) dump() {
	var objects []ir.Value
	seen := map[int32]bool{}
	show := func(label string, v ir.Value) {
		if r.print(label, v); v.Kind == ir.AddressKind && r.result.Name(v) == "" && !seen[v.Object] {
			objects, seen[v.Object] = append(objects, ir.Value{Kind: v.Kind, Object: v.Object}), true
		}
	}
	cells := func(label string, address ir.Value, skipFirst bool) {
		for _, address.N = range r.result.Offsets(address) {
			if v, err := r.result.Load(address); err == nil && v != (ir.Value{}) && (address.N != 0 || !skipFirst) {
				show(fmt.Sprintf("%s[%d]", label, address.N), v)
			}
		}
	}
	if r.result.Returned {
		show("return", r.result.Value)
	}
	for _, name := range r.result.Names() {
		traits, known := r.result.Traits(name)
		scalar := known && !traits.Is(ir.Array)
		if scalar {
			show(name, r.result.Variable(name))
		}
		cells(name, r.result.Address(name), scalar)
	}
	for len(objects) > 0 {
		next := objects[0]
		objects = objects[1:]
		cells(r.result.Show(next)[1:], next, false)
	}
}

func (r *runner) print(name string, v ir.Value) {
	fmt.Fprintf(r.out, "%s = %s\n", name, r.result.Show(v))
}

// stats prints the number of statements executed, and then the share of each block of the procedures that ran.
func (r *runner) stats() {
	var text bytes.Buffer
	fmt.Fprintf(&text, "executed: %d\n", r.result.Executed)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "block\tlines\truns\tstatements")
	for i, proc := range r.program.Procedures {
		counts := r.machine.Counts(i)
		if len(counts) == 0 {
			continue
		}
		g := cfg.New(proc)
		for b := cfg.Entry + 1; b < g.Exit(); b++ {
			var runs, statements int64
			for _, count := range counts[g.First(b):g.End(b)] {
				runs, statements = cmp.Or(runs, count), statements+count
			}
			fmt.Fprintf(table, "%s\t%d-%d\t%d\t%d\n", strings.TrimSpace(proc.Name+" "+g.Name(b)),
				r.File.LineOf(i, g.First(b))+1, r.File.LineOf(i, g.Last(b))+1, runs, statements)
		}
	}
	_ = table.Flush() // into memory
	_, _ = text.WriteTo(r.log)
}
