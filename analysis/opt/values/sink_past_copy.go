package values

import (
	"slices"

	"quad/analysis/limits"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// SinkPastCopy assigns a variable only once its old value has been read, which then need not be kept elsewhere.
//
//	t := i
//	i := i + 1      →    a[i] := x
//	a[t] := x            i := i + 1
var SinkPastCopy = &rule.Rule{
	Name:    "sink-past-copy",
	Doc:     message.New("sink-past-copy.doc", "An old value is only kept because its variable is assigned earlier than it must be."),
	Passes:  []string{"sink"},
	On:      rule.Ops(ir.Copy, ir.Load),
	Applies: func(c rule.Context, s ir.Stmt) bool { _, ok := planDelay(c, s); return ok },
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		d, _ := planDelay(c, s)
		return rule.Because(sinkPastCopyWaits, d.early, d.last, c.Quads[d.early].Dst)
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		done := ir.Nowhere
		for _, s := range slices.Sorted(slices.Values(sites)) {
			d, _ := planDelay(c, s)
			if d.first <= done {
				continue
			}
			readers, _ := c.Readers(s)
			for _, reader := range readers {
				b.Replace(reader, rewrite.Renamed(c.Quads[reader], c.Quads[s].Dst, c.Quads[d.early].Dst))
			}
			b.Move(d.early, edit.After(d.last))
			b.Delete(s)
			done = d.last
		}
	},
}

var sinkPastCopyWaits = message.New("sink-past-copy.waits", "{place} can wait until after {reader}, which then reads {x} itself")

// delay is a stretch of a block: first copies or stores a variable, early assigns it, and last reads the old value.
type delay struct{ first, early, last ir.Stmt }

func planDelay(c rule.Context, s ir.Stmt) (d delay, ok bool) {
	q, g := &c.Quads[s], c.Graph()
	old := q.A
	d.first = s
	if q.Op == ir.Load {
		if d.first = c.Numbering().Source(s); d.first == ir.Nowhere || c.Quads[d.first].Op != ir.Store {
			return d, false
		}
		old = c.Quads[d.first].C
	}
	readers, direct := c.Readers(s)
	if old.Kind != ir.NameOperand || old.Var() == q.Dst || !direct || len(readers) == 0 || c.Values().Converts(s) || c.Values().Converts(d.first) {
		return d, false
	}
	d.last = slices.Max(readers)
	inOrder := d.first <= s && s < slices.Min(readers) && d.last-d.first <= limits.CoalesceReach
	if end := c.Quads[d.last].Op; !inOrder || g.BlockOf(d.first) != g.BlockOf(d.last) || end.IsBranch() || !end.FallsThrough() || c.HasHandlers() {
		return d, false
	}
	x := old.Var()
	d.early = d.first + 1 + ir.Stmt(slices.IndexFunc(c.Quads[d.first+1:d.last], func(q ir.Quad) bool { return q.Dst == x }))
	unspelled := func(reader ir.Stmt) bool { return !c.CanPut(rewrite.Renamed(c.Quads[reader], q.Dst, x), reader) }
	return d, d.early > d.first && d.early != s && d.canWait(c) && !slices.ContainsFunc(readers, unspelled)
}

// canWait reports whether the early assignment and the statements that it would pass leave each other alone.
func (d delay) canWait(c rule.Context) bool {
	q := &c.Quads[d.early]
	own := rewrite.Variables(q)
	if !rewrite.Movable.Has(q.Op) || q.Op == ir.Load || q.Derefs() || slices.ContainsFunc(own, c.SSA().Exposed) {
		return false
	}
	return !slices.ContainsFunc(c.Quads[d.early+1:d.last+1], func(passed ir.Quad) bool {
		return slices.Contains(own, passed.Dst) || slices.Contains(rewrite.Variables(&passed), q.Dst)
	})
}
