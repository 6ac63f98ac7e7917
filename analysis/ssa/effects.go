package ssa

import (
	"quad/internal/dense"
	"quad/ir"
)

// watchers is the set of things that read a variable without naming it: one bit for each [ir.Ending], and byCalls.
type watchers uint8

const (
	calls   = ir.Endings // the index of byCalls, which stands for pointers too
	byCalls = watchers(1) << calls
)

// watch lists what each statement reads and assigns, and settles who watches each variable and whether epochs matter at all.
func (c *Chains) watch() {
	p, callsOutside := c.proc, false
	c.uses, c.assigns = dense.NewLists[ir.Stmt, Value](c.arena, p.End(), 2*len(p.Quads)+len(p.Quads)/8), dense.Make[ir.Var](c.arena, len(p.Quads))
	for s := range p.Quads {
		q := &p.Quads[s]
		c.assigns[s] = q.Dst
		c.derefs = c.derefs || q.Derefs()
		if q.List != nil {
			callsOutside = callsOutside || q.Op == ir.Call && !q.List.Defined && p.Form == ir.TopLevel
			c.catches = c.catches || keepsOld(q)
			for _, o := range q.List.Args {
				c.uses.Add(Value(o.Reads()))
			}
		} else {
			c.uses.Add(Value(q.A.Reads()))
			c.uses.Add(Value(q.B.Reads()))
			if q.C.Kind != ir.Absent {
				c.uses.Add(Value(q.C.Reads()))
			}
		}
		c.uses.Close()
	}
	for x := ir.NoVar + 1; x < c.memoryVar(); x++ {
		v := &p.Vars[x]
		if v.Is(ir.Array) || v.Traits&^ir.Assigned == ir.Temp && x != p.Result {
			continue
		}
		for how := range ir.Endings {
			if p.LiveAtEnd(x, how) {
				c.vars[x].watchers |= 1 << how
			}
		}
		if c.InMemory(x) || callsOutside && !v.Is(ir.Temp) {
			c.vars[x].watchers |= byCalls
			c.tracksEpochs = true
		}
	}
}

// InMemory reports whether a pointer may reach x, so that assigning it changes memory.
func (c *Chains) InMemory(x ir.Var) bool {
	return x != ir.NoVar && (c.proc.Vars[x].Is(ir.Addressed) || c.proc.Foreign(x))
}

// aliased reports whether x may be another name for some other variable, which only passing by REF brings about.
func (c *Chains) aliased(x ir.Var) bool { return c.proc.PassesByRef && c.InMemory(x) }

// throughPointer reports whether a load or store may reach a variable, rather than one named array.
func (c *Chains) throughPointer(q *ir.Quad) bool {
	return q.A.Kind != ir.AddrOperand || !c.proc.Vars[q.A.Var()].Is(ir.Array)
}

// ReadsExposed reports whether q may read exposed variables that it does not name.
func (c *Chains) ReadsExposed(q *ir.Quad) bool {
	if q.Op == ir.Call || q.Op == ir.Load && c.throughPointer(q) || q.Derefs() {
		return true
	}
	for slot := 0; c.proc.PassesByRef && slot < q.Slots(); slot++ {
		if c.aliased(q.Operand(slot).Reads()) {
			return true
		}
	}
	return false
}

// ChangesExposed reports whether q may change exposed variables that it does not name.
func (c *Chains) ChangesExposed(q *ir.Quad) bool {
	return q.Op == ir.Call || q.Op == ir.Store && c.throughPointer(q) || c.aliased(q.Dst)
}

// ChangesMemory reports whether some load may give another value, or fault, after q.
func (c *Chains) ChangesMemory(q *ir.Quad) bool {
	return q.Op == ir.Call || q.Op == ir.Store || q.Op == ir.Free || c.InMemory(q.Dst)
}

// keepsOld reports whether q may leave its Dst as it was, as a call does that throws.
func keepsOld(q *ir.Quad) bool { return q.Overwrites() != q.Dst }
