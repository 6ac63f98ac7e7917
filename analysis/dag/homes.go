package dag

import (
	"slices"

	"quad/ir"
)

// cell gives the state of a variable of the block, or nil for a new temporary.
func (w *writer) cell(x ir.Var) *cell {
	if v := w.vars[x]; v != nil {
		return &w.cells[v.index]
	}
	return nil
}

// hold records that x has become the home of n.
func (w *writer) hold(x ir.Var, n ID) {
	if c := w.cell(x); c != nil {
		c.holds = n
	}
	w.values[n].home = x
	w.wake(&w.values[n].waiting)
}

// busy reports whether a statement other than the one with these operands is to read from c.
func (w *writer) busy(c *cell, operands []Kid) bool {
	v := &w.values[c.holds]
	readers := v.readers
	for _, kid := range operands {
		if kid.Node == c.holds {
			readers--
		}
	}
	return v.home == c.id && readers > 0
}

// hasSpare reports whether a second variable holds n.
func (w *writer) hasSpare(n ID) bool {
	v := &w.values[n]
	return v.spare != ir.NoVar && v.spare != v.home && w.cell(v.spare).holds == n
}

func (w *writer) mayOverwrite(c *cell, t *task) bool {
	return c.holds == t.node || !w.busy(c, w.reads(t)) || w.hasSpare(c.holds)
}

// release counts one read of n as done.
func (w *writer) release(n ID) {
	w.values[n].readers--
	w.wakeHome(n)
}

func (w *writer) wakeHome(n ID) {
	if c := w.cell(w.values[n].home); c != nil {
		w.wake(&c.waiting)
	}
}

// idleName finds among the names that were ever attached to n one that can hold it from a statement up to its last
// read, and prefers one that needs it anyway. If t is not nil, the name is for the result of that task.
func (w *writer) idleName(n ID, from ir.Stmt, t *task) *assignment {
	node, v := &w.Nodes[n], &w.values[n]
	var operands []Kid
	if t != nil {
		operands = node.Kids
	}
	idle := func(a *assignment) bool {
		c := w.cell(a.to.id)
		unseen := c.exposure == private || c.exposure == toCalls && a.stretch == w.current
		unused := a.previous < from && a.until >= v.lastRead && c.settled < a.stmt
		return unseen && unused && !w.busy(c, operands) && (t == nil || node.fits(a.to))
	}
	for _, names := range [][]*assignment{v.wanted, node.names} {
		if i := slices.IndexFunc(names, idle); i >= 0 {
			return names[i]
		}
	}
	return nil
}

// scratch gives a variable for the result of a task.
func (w *writer) scratch(t *task) ir.Var {
	node := &w.Nodes[t.node]
	if a := w.idleName(t.node, node.Stmt, t); a != nil {
		return a.to.id
	}
	return w.newTemp(node.Converts)
}

func (w *writer) newTemp(t ir.Type) ir.Var {
	w.code.temps = append(w.code.temps, t)
	return w.code.firstTemp + ir.Var(len(w.code.temps)-1)
}

// vacate lets the statement at s, with these operands, change c: a value that is still needed gets another home.
func (w *writer) vacate(c *cell, s ir.Stmt, operands []Kid) {
	n := c.holds
	switch {
	case !w.busy(c, operands):
	case w.hasSpare(n):
		w.hold(w.values[n].spare, n)
	default:
		save := Line{Quad: ir.Quad{Op: ir.Copy, A: ir.Name(c.id)}, From: w.Nodes[n].Stmt}
		if a := w.idleName(n, s, nil); a != nil {
			save.Quad.Dst, save.From = a.to.id, a.stmt
		} else {
			save.Quad.Dst = w.newTemp(ir.Undeclared)
		}
		w.code.Lines = append(w.code.Lines, save)
		w.hold(save.Quad.Dst, n)
	}
	c.holds = None
}

func (w *writer) operand(kid Kid) ir.Operand {
	switch node := &w.Nodes[kid.Node]; {
	case node.immediate():
		return node.Leaf
	case kid.Deref:
		return ir.Deref(w.values[kid.Node].home)
	}
	return ir.Name(w.values[kid.Node].home)
}

// emit adds a statement, after saving the values that it, or what it changes besides its Dst, would destroy.
func (w *writer) emit(q ir.Quad, from ir.Stmt, operands []Kid, changes ...*variable) {
	for _, v := range changes {
		w.vacate(&w.cells[v.index], from, operands)
	}
	if c := w.cell(q.Dst); c != nil {
		w.vacate(c, from, operands)
	}
	w.code.Lines = append(w.code.Lines, Line{q, from})
}

// compute writes the operation of n.
func (w *writer) compute(n ID, dst ir.Var, changes ...*variable) {
	node := &w.Nodes[n]
	q := w.quads[node.Stmt]
	if node.Op == ir.Copy { // the statement may have been folded or shared first
		q = ir.Quad{Op: ir.Copy, A: w.operand(node.Kids[0])}
	} else {
		q = withOperands(&q, func(slot int, _ ir.Operand) ir.Operand { return w.operand(node.Kids[slot]) })
	}
	q.Dst = dst
	w.emit(q, node.Stmt, node.Kids, changes...)
	for _, kid := range node.Kids {
		w.release(kid.Node)
	}
	if dst != ir.NoVar {
		w.hold(dst, n)
	}
}

// writePinned writes a statement with an effect. Its result goes straight to a name that needs it, where that is safe.
func (w *writer) writePinned(n ID) {
	node := &w.Nodes[n]
	q := &w.quads[node.Stmt]
	dst := q.Dst
	if _, caught := q.Handler(); dst != ir.NoVar && !caught && w.cell(dst).exposure == private {
		if a := w.idleName(n, node.Stmt, &task{}); a != nil {
			dst = a.to.id
		}
	}
	w.compute(n, dst, w.memory.changes[w.current]...)
}
