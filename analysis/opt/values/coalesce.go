package values

import (
	"slices"

	"quad/analysis/limits"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Coalesce computes a value straight into the variable that it is copied to, and drops a copy that changes nothing.
//
//	t := a + b
//	x := t        →    x := a + b
var Coalesce = &rule.Rule{
	Name:   "coalesce",
	Doc:    message.New("coalesce.doc", "A value is computed only to be copied, or a copy changes nothing."),
	Title:  message.New("coalesce.title", "Propagate copy back into its source"),
	Passes: []string{"copies"},
	On:     rule.Ops(ir.Copy),
	Applies: func(c rule.Context, s ir.Stmt) bool {
		return changesNothing(c, s) || coalescible(c, s, func(s ir.Stmt) ir.Quad { return c.Quads[s] })
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		q := c.Quads[s]
		if changesNothing(c, s) {
			return rule.Because(coalesceHeld, q.Dst)
		} else if coalescible(c, s, func(s ir.Stmt) ir.Quad { return c.Quads[s] }) {
			return rule.Because(coalesceDirect, c.SSA().Stmt(c.SSA().Use(s, 0)), q.Dst, q.A)
		}
		return rule.Reason{}
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			if changesNothing(c, s) {
				b.Delete(s)
			}
		}
		if !b.Empty() {
			return // a dropped copy relies on an older assignment, which coalescing might rename
		}
		for _, s := range sites {
			if def := c.SSA().Stmt(c.SSA().Use(s, 0)); !b.Touched(s) && !b.Touched(def) && coalescible(c, s, b.Quad) {
				coalesce(c, s, b)
			}
		}
	},
}

var (
	coalesceHeld   = message.New("coalesce.held", "{x} already holds that value")
	coalesceDirect = message.New("coalesce.direct", "{place} can assign {x} directly, without {source}")
)

func changesNothing(c rule.Context, s ir.Stmt) bool {
	q, chains := &c.Quads[s], c.SSA()
	if q.Derefs() || c.Values().Converts(s) {
		return false
	}
	if q.A == ir.Name(q.Dst) {
		return true
	}
	old := chains.At(q.Dst, chains.Before(s))
	return old != ssa.None && c.Numbering().Of(old) == c.Numbering().Of(ssa.Def(s))
}

// coalescible reports whether the source of the copy s can be renamed to its destination. It sees statements through quad.
func coalescible(c rule.Context, s ir.Stmt, quad func(ir.Stmt) ir.Quad) bool {
	chains, q := c.SSA(), &c.Quads[s]
	def := chains.Stmt(chains.Use(s, 0))
	if q.A.Kind != ir.NameOperand || def == ir.Nowhere || c.Graph().BlockOf(def) != c.Graph().BlockOf(s) || s-def > limits.CoalesceReach {
		return false
	}
	if !chains.Used(ssa.Def(s)) || c.Values().Converts(def) && c.Vars[q.Dst].Type != c.Vars[q.A.Var()].Type {
		return false
	}
	if _, direct := c.Readers(s); direct && c.Vars[q.Dst].Is(ir.Temp) && chains.AssignedOnce(q.A.Var()) && !c.ReadOnce(def) {
		return false // the source keeps its name, and the readers of the temporary turn to it
	}
	for between := def + 1; between < s; between++ {
		if other := quad(between); touches(c, &other, q.Dst) {
			return false
		}
	}
	for _, user := range chains.Users(ssa.Def(def)) {
		reader := chains.Stmt(user)
		if reader == s {
			continue
		}
		if reader == ir.Nowhere || c.Values().Converts(s) {
			return false
		}
		seesCopy := def < reader && reader < s || chains.Holds(ssa.Def(s), chains.Before(reader))
		if !seesCopy || !c.CanPut(rewrite.Renamed(quad(reader), q.A.Var(), q.Dst), reader) {
			return false
		}
	}
	direct := quad(def)
	direct.Dst = q.Dst
	return c.CanPut(direct, def)
}

// touches reports whether q may read or change x.
func touches(c rule.Context, q *ir.Quad, x ir.Var) bool {
	return slices.Contains(rewrite.Variables(q), x) || c.SSA().Exposed(x) && (c.SSA().ReadsExposed(q) || c.SSA().ChangesExposed(q))
}

func coalesce(c rule.Context, s ir.Stmt, b *edit.Batch) {
	chains, q := c.SSA(), &c.Quads[s]
	def := chains.Stmt(chains.Use(s, 0))
	for _, user := range chains.Users(ssa.Def(def)) {
		b.Replace(chains.Stmt(user), rewrite.Renamed(b.Quad(chains.Stmt(user)), q.A.Var(), q.Dst))
	}
	direct := b.Quad(def)
	direct.Dst = q.Dst
	b.Replace(def, direct)
	b.Delete(s)
}
