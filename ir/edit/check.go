package edit

import (
	"slices"

	"quad/ir"
	"quad/ir/bind"
	"quad/ir/build"
	"quad/ir/print"
	"quad/ir/syntax"
)

// check compares the program that the result says with the one that was intended, as Go's compiler checks its
// SSA after each pass. Procedures that no batch changes must read as before.
func (d *draft) check(next *syntax.File) error {
	before, after := d.kept(), next.Program()
	if len(before) != len(after.Procedures) {
		return otherwise.With()
	}
	for i, index := range before {
		old, now := d.Program.Procedures[index], after.Procedures[i]
		switch {
		case old == now:
			continue
		case now.Broken && !old.Broken && (!now.HasPhis || d.plans[index] == nil || !d.plans[index].drawn): // whose φs wait for its edges
			return errorIn(next)
		case old.Form != now.Form || old.Numbers != now.Numbers || now.Result == ir.NoVar && old.Result != ir.NoVar && old.Shared(old.Result):
			return otherwise.With()
		case old.Guards != nil && now.Falls > old.Falls:
			return fallsIn.With()
		}
		quads, names := old.Quads, print.Of(old)
		if p := d.plans[index]; p != nil {
			quads, names = p.intended(), p
		}
		if now.Implied != nil && old.Implied == nil { // a block has become empty
			now = withoutImplied(now)
		}
		if s, alike := bind.SameQuads(quads, names, now); !alike && !old.Broken {
			return misread.With(next.PlaceOf(i, s))
		}
	}
	drawn := func(p *plan) bool { return p != nil && p.drawn }
	if next.HasErrors() && !d.file.HasErrors() && !slices.ContainsFunc(d.plans, drawn) {
		return errorIn(next)
	}
	entry, hadTop := d.Program.Entry(), len(d.Program.Procedures[0].Quads) > 0
	noStart := after.Entry() == 0 && len(after.Procedures[0].Quads) == 0 && len(after.Procedures) > 1
	if (before[after.Entry()] != entry || noStart) && (entry != 0 || hadTop) {
		return otherwise.With()
	}
	return nil
}

func errorIn(next *syntax.File) error {
	problems := next.Problems()
	if i := slices.IndexFunc(problems, func(p syntax.Problem) bool { return p.IsError() }); i >= 0 {
		return newError.With(problems[i].Message)
	}
	return otherwise.With()
}

// kept lists the procedures that are not dropped.
func (d *draft) kept() []int {
	kept := make([]int, 0, len(d.plans))
	for index, p := range d.plans {
		if p == nil || !p.dropProc {
			kept = append(kept, index)
		}
	}
	return kept
}

// intended gives the new statements as they are to be read: a jump with two targets is one where it can be.
func (p *plan) intended() []ir.Quad {
	if p.twoWay == nil {
		return p.quads
	}
	quads, indexes := slices.Clone(p.quads), make([]ir.Stmt, len(p.quads)+1)
	dropped := map[ir.Stmt]bool{}
	for _, s := range p.twoWay {
		dropped[s] = build.Straighten(&quads[s-1], &quads[s], s)
	}
	kept := quads[:0]
	for s, q := range quads {
		if !dropped[ir.Stmt(s)] {
			kept = append(kept, q)
		}
		indexes[s+1] = ir.Stmt(len(kept))
	}
	for s := range kept {
		kept[s].Target = indexes[max(kept[s].Target, 0)]
	}
	return kept
}
