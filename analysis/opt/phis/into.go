package phis

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/facts"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Into converts a procedure to pruned SSA form. A variable's own name stays for the value that it has at the start,
// and for the one that it hands out at the end.
//
//	    x := 1                     x1 := 1
//	    if p goto L                if p goto L
//	    x := 2            →        x2 := 2
//	L:  write x                L:  x3 := φ(x1, x2)
//	                               write x3
var Into = whole(rule.Rule{
	Name:  "ssa",
	Doc:   message.New("ssa.doc", "Each assignment can have a name of its own, with a φ where several meet."),
	Title: message.New("ssa.title", "Convert to SSA"),
}, againstSSA, message.New("ssa.does", "each name is then assigned once"), intoSSA)

var (
	alreadySSA = message.New("ssa.already", "each name that no call or pointer can reach is assigned once already")
	ssaInTry   = message.New("ssa.in-try", "a procedure with a try cannot have a φ")
	ssaNoPhi   = message.New("ssa.no-phi", "this notation cannot write a φ")
	ssaTooMany = message.New("ssa.too-many", "{variable} would need too many φ-functions")
)

func againstSSA(c rule.Context) rule.Reason {
	flawed := forms(c.Proc).flawed
	switch x := ir.Var(slices.Index(flawed, true)); {
	case x < 0:
		return rule.Because(alreadySSA)
	case c.HasPhis:
		return rule.Because(rule.InSSAForm)
	case c.HasHandlers():
		return rule.Because(ssaInTry)
	case !c.Spells(phi(x, []ir.Operand{ir.Name(x), ir.Name(x)})):
		return rule.Because(ssaNoPhi)
	}
	chains := c.AsDrawn().SSA()
	for x := range ir.Var(len(c.Vars)) {
		if chains.Loose(x) && toRename(c.Proc)[x] {
			return rule.Because(ssaTooMany, x)
		}
	}
	return rule.Reason{}
}

// toRename takes in the variables that are handed out, since a block for the last φs may come after their assignments.
var toRename = facts.Derive(func(p *facts.Proc) []bool { return formOf(p.AsDrawn(), false).flawed })

func phi(x ir.Var, operands []ir.Operand) ir.Quad {
	return ir.Quad{Op: ir.Phi, Dst: x, List: &ir.List{Args: operands}}
}

// A renaming gives names to the values that the chains have found.
type renaming struct {
	*facts.Proc
	batch   *edit.Batch
	renamed []bool // by variable
	liveOut []ir.Var
	used    []bool   // by value
	names   []ir.Var // by value; NoVar for one that keeps its variable's
}

func intoSSA(p *facts.Proc, b *edit.Batch) {
	r := &renaming{Proc: p.AsDrawn(), batch: b, renamed: toRename(p)}
	r.used, r.names = make([]bool, r.SSA().Len()), make([]ir.Var, r.SSA().Len())
	for x := range ir.Var(len(p.Vars)) {
		if r.renamed[x] && (p.LiveAtEnd(x, ir.PlainEnd) || p.LiveAtEnd(x, ir.HaltEnd) || p.LiveAtEnd(x, ir.ValueEnd)) {
			r.liveOut = append(r.liveOut, x)
		}
	}
	r.name(r.markUsed())
	for block := cfg.Entry + 1; block < r.Graph().Exit(); block++ {
		if r.Dom().Has(block) {
			r.rename(block)
		}
	}
	r.handOut()
}

// leaving gives the value of x where a block leaves the procedure, or None if it does not count there.
func (r *renaming) leaving(x ir.Var, b cfg.Block) ssa.Value {
	if !r.Dom().Has(b) || !r.LiveAtEnd(x, r.Quads[r.Graph().Last(b)].Ending()) {
		return ssa.None
	}
	return r.SSA().At(x, r.SSA().EndOf(b))
}

// markUsed finds the values that something reads, which prunes the φs. It gives those that are the only last value
// of a variable whose first is never read, and so can keep its name.
func (r *renaming) markUsed() (keep map[ssa.Value]bool) {
	chains, last := r.SSA(), make([][]ssa.Value, len(r.liveOut))
	var work []ssa.Value
	for s := range r.End() {
		work = append(work, chains.Uses(s)...)
	}
	for i, x := range r.liveOut {
		for _, b := range r.Graph().Pred.Of(r.Graph().Exit()) {
			if v := r.leaving(x, b); v != ssa.None {
				last[i] = append(last[i], v)
			}
		}
		last[i] = slices.Compact(last[i])
		work = append(work, last[i]...)
	}
	for ; len(work) > 0; work = work[1:] {
		if v := work[0]; v != ssa.None && !r.used[v] && r.renamed[chains.Var(v)] {
			r.used[v], work = true, append(work, chains.Inputs(v)...)
		}
	}
	keep = map[ssa.Value]bool{}
	for i, x := range r.liveOut {
		if len(last[i]) == 1 && !r.used[chains.Initial(x)] {
			keep[last[i][0]] = true
		}
	}
	return keep
}

// name numbers the values of each variable in the order of the text.
func (r *renaming) name(keep map[ssa.Value]bool) {
	g, chains := r.Graph(), r.SSA()
	give := func(v ssa.Value) {
		if x := chains.Var(v); r.renamed[x] && !keep[v] {
			r.names[v] = r.batch.NewVersion(x)
		}
	}
	for b := cfg.Entry + 1; b < g.Exit(); b++ {
		for v := range chains.Phis(b) {
			if r.used[v] {
				give(v)
			}
		}
		for s := g.First(b); s < g.End(b) && r.Dom().Has(b); s++ {
			give(ssa.Def(s))
		}
	}
}

// nameOf gives the name that x has where it holds v.
func (r *renaming) nameOf(x ir.Var, v ssa.Value) ir.Var {
	if r.names[v] != ir.NoVar {
		return r.names[v]
	}
	return x
}

func (r *renaming) rename(b cfg.Block) {
	g, chains := r.Graph(), r.SSA()
	for v := range chains.Phis(b) {
		if x := chains.Var(v); r.used[v] {
			var operands []ir.Operand
			for _, input := range chains.Inputs(v) {
				operands = append(operands, ir.Name(r.nameOf(x, input)))
			}
			r.batch.Insert(edit.Before(g.First(b)), phi(r.nameOf(x, v), operands))
		}
	}
	for s := g.First(b); s < g.End(b); s++ {
		q := r.Quads[s]
		for slot, v := range chains.Uses(s) {
			if r.names[v] != ir.NoVar {
				q = rewrite.WithOperand(q, slot, rewrite.Reading(q.Operand(slot), r.names[v]))
			}
		}
		q.Dst = r.nameOf(q.Dst, ssa.Def(s))
		if q != r.Quads[s] {
			r.batch.Replace(s, q)
		}
	}
}

// handOut gives each variable that is live at an end its last value under its own name.
func (r *renaming) handOut() {
	g := r.Graph()
	var runOff []cfg.Block
	for _, b := range g.Pred.Of(g.Exit()) {
		if g.Way(b, g.Exit())&(cfg.Ends|cfg.Throws) == 0 {
			runOff = append(runOff, b)
			continue
		}
		for _, x := range r.liveOut {
			if last := r.nameOf(x, r.leaving(x, b)); last != x {
				r.batch.Insert(edit.Before(g.Last(b)), rewrite.Copy(x, ir.Name(last)))
			}
		}
	}
	var copies []ir.Quad
	for _, x := range r.liveOut {
		var operands, reached []ir.Operand
		for _, b := range runOff {
			last := ir.Name(r.nameOf(x, r.leaving(x, b)))
			operands = append(operands, last)
			if r.Dom().Has(b) {
				reached = append(reached, last)
			}
		}
		reached = slices.Compact(reached)
		switch {
		case len(reached) > 1:
			r.batch.Insert(edit.Before(r.End()), phi(x, operands))
		case len(reached) == 1 && reached[0] != ir.Name(x):
			copies = append(copies, rewrite.Copy(x, reached[0]))
		}
	}
	for _, q := range copies {
		r.batch.Insert(edit.Before(r.End()), q)
	}
}
