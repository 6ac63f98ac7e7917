package edit

import (
	"slices"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/syntax"
)

var (
	noChange  = message.New("edit.no-change", "the text would stay as it is")
	noLine    = message.New("edit.no-line", "this file's notation has no way to write '{statement}'")
	noName    = message.New("edit.no-name", "this file's notation has no name left for a new variable")
	rowsNamed = message.New("edit.rows-named", "line {line} has an error and may name a row by its number, so no row is added or removed")
	misread   = message.New("edit.misread", "the result would not read as intended at {place}, so nothing is changed")
	newError  = message.New("edit.new-error", "the result would have an error, so nothing is changed: {problem}")
	fallsIn   = message.New("edit.falls-in", "control would run on into the text of another procedure, so nothing is changed")
	otherwise = message.New("edit.otherwise", "the result would have other procedures, or start elsewhere, so nothing is changed")
)

// InTriples is why no batch is applied to triples.
var InTriples = message.New("edit.in-triples", "triples are not rewritten, since they name each other by their places; 'quad fmt --to statements' converts them")

// Result is the edits that make the changes of some batches, and the file that they give.
type Result struct {
	Edits []syntax.TextEdit
	File  *syntax.File
}

// Apply makes the changes of some batches, of which each procedure of f has at most one. It reads the result back,
// and refuses with a [message.Text] unless that says just what the batches ask for.
func Apply(f *syntax.File, batches ...*Batch) (Result, error) {
	batches = slices.DeleteFunc(slices.Clone(batches), (*Batch).Empty)
	if len(batches) == 0 {
		return Result{}, noChange.With()
	}
	if f.Dialect().Triples {
		return Result{}, InTriples.With()
	}
	if slices.ContainsFunc(f.Program().Procedures, func(p *ir.Procedure) bool { return p.Drawn || p.Implied != nil }) {
		return applyToBlocks(f, batches)
	}
	return applyPlainly(f, batches)
}

func applyPlainly(f *syntax.File, batches []*Batch) (Result, error) {
	if lists := splitLists(f); lists != nil {
		return applyAfter(f, lists, batches)
	}
	result, err := layOut(f, batches, false).finish()
	if err != nil && f.Binding().HasMarkers() { // markers that cannot say it become ordinary jumps
		return layOut(f, batches, true).finish()
	}
	return result, err
}

// applyAfter applies batches to the file that some other edits give, which leave its statements as they are.
func applyAfter(f *syntax.File, first []syntax.TextEdit, batches []*Batch) (Result, error) {
	next := f.Edit(first...)
	if len(next.Program().Procedures) != len(f.Program().Procedures) || splitLists(next) != nil {
		return Result{}, otherwise.With()
	}
	for i, b := range batches {
		moved := *b
		moved.proc = next.Program().Procedures[slices.Index(f.Program().Procedures, b.proc)]
		batches[i] = &moved
	}
	result, err := applyPlainly(next, batches)
	if err == nil {
		result.Edits = []syntax.TextEdit{{Range: syntax.Range{End: syntax.Pos{Line: f.LineCount()}}, Text: result.File.Text()}}
	}
	return result, err
}

func layOut(f *syntax.File, batches []*Batch, explicit bool) *draft {
	d := newDraft(f)
	d.explicit = explicit
	byProc := make(map[*ir.Procedure]*Batch, len(batches))
	for _, b := range batches {
		byProc[b.proc] = b
	}
	for index, proc := range d.Program.Procedures {
		if b := byProc[proc]; b != nil {
			d.plans[index] = newPlan(d, b, index)
		}
	}
	// Where a jump changes, a label may come or go, which shifts rows too.
	shifts := d.shifted || slices.ContainsFunc(batches, (*Batch).changesJumps)
	d.settle(d.byPosition && shifts, d.firstPosition)
	if line, may := d.MayNameRows(d.byPosition); d.shifted && may {
		d.refuse(rowsNamed.With(line + 1))
	}
	return d
}

// mostRounds bounds the rounds of pinning: one for the procedures, one for what their statements mean, one to check.
const mostRounds = 4

// finish reads the draft back, pins what would be read otherwise, and checks the result.
func (d *draft) finish() (Result, error) {
	var next *syntax.File
	for range mostRounds {
		edits := d.edits()
		if !d.refusal.Empty() {
			return Result{}, d.refusal
		}
		if len(edits) == 0 {
			return Result{}, noChange.With()
		}
		next = d.file.Edit(edits...)
		if !d.pin(next) {
			if err := d.check(next); err != nil {
				return Result{File: next}, err
			}
			return Result{edits, next}, nil
		}
	}
	return Result{File: next}, otherwise.With()
}
