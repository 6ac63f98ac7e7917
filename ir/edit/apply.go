package edit

import (
	"slices"

	"quad/ir"
	"quad/ir/syntax"
)

// TextEdits gives the edits that make the changes of some batches, of which each procedure of f has at most one.
// It gives none if the result could not be made to read as the batches say.
func TextEdits(f *syntax.File, batches ...*Batch) []syntax.TextEdit {
	edits, _ := rewrite(f, batches)
	return edits
}

// Apply gives the file with the changes of some batches, or f itself where [TextEdits] gives no edits.
func Apply(f *syntax.File, batches ...*Batch) *syntax.File {
	_, next := rewrite(f, batches)
	return next
}

// mostRounds bounds the rounds of pinning: one for the procedures, one for what their statements mean, one to check.
const mostRounds = 3

func rewrite(f *syntax.File, batches []*Batch) ([]syntax.TextEdit, *syntax.File) {
	batches = slices.DeleteFunc(slices.Clone(batches), (*Batch).Empty)
	if len(batches) == 0 {
		return nil, f
	}
	sh := laidOut(f, batches)
	for range mostRounds {
		edits := sh.edits()
		if len(edits) == 0 {
			break
		}
		next := f.Edit(edits...)
		if sh.pin(next) {
			continue
		}
		if !sh.readsAlike(next) {
			break
		}
		return edits, next
	}
	return nil, f
}

func laidOut(f *syntax.File, batches []*Batch) *sheet {
	sh := newSheet(f)
	sh.lay(batches, false)
	if sh.byPosition && sh.shifted {
		sh.renumber(sh.firstPosition())
	}
	return sh
}

// lay puts the batches on the sheet. If positions shift, or all is set, each jump of the file is looked at.
func (sh *sheet) lay(batches []*Batch, all bool) {
	byProc := make(map[*ir.Procedure]*Batch, len(batches))
	for _, b := range batches {
		byProc[b.proc] = b
	}
	plans := make([]*plan, len(sh.program.Procedures))
	for index, proc := range sh.program.Procedures {
		if b := byProc[proc]; b != nil {
			plans[index] = newPlan(sh, b, index)
		}
	}
	all = all || sh.byPosition && sh.shifted
	for index, p := range plans {
		if proc := sh.program.Procedures[index]; p == nil && all && proc.Sketch == nil {
			p = newPlan(sh, NewBatch(proc), index)
		}
		if p != nil {
			p.lay(all)
		}
	}
}
