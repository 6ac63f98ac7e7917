package dag

import (
	"container/heap"
	"slices"

	"quad/ir"
)

// writer follows which variable holds which value while it writes the code.
type writer struct {
	*Graph
	code   Code
	values []value // by ID
	cells  []cell  // by the index of a variable

	current int32 // the stretch being written
	tasks   []task
	woken   queue
}

// value is the state of one node.
type value struct {
	home, spare ir.Var // the variable to read it from, and one that it was copied to
	readers     int32  // statements yet to be written that read it
	lastRead    ir.Stmt
	wanted      []*assignment
	waiting     []int // tasks
}

func (v *value) read(at ir.Stmt) { v.readers, v.lastRead = v.readers+1, max(v.lastRead, at) }

// cell is the state of one variable.
type cell struct {
	*variable
	holds   ID
	settled ir.Stmt // the latest needed assignment to it that has been written
	claims  int     // values that it has yet to hold in passing
	waiting []int   // tasks
}

func (w *writer) writeStretch(i int32, s stretch) {
	w.current, w.tasks = i, s.tasks
	for _, n := range s.leaves {
		w.hold(w.Nodes[n].Leaf.Var(), n)
	}
	for t := range w.tasks {
		if c := w.claimed(&w.tasks[t]); c != nil {
			c.claims++
		}
	}
	for t := range w.tasks {
		w.try(t)
		w.resume()
	}
	w.breakCircles()
	if int(i) < len(w.pinned) {
		w.writePinned(w.pinned[i])
	}
}

// breakCircles does the tasks that wait for each other, as in a swap: the computations give way in node order,
// and then the copies in the order of the text.
func (w *writer) breakCircles() {
	var copies []int
	for t := range w.tasks {
		if w.tasks[t].computes {
			w.force(t)
		}
		if !w.tasks[t].done {
			copies = append(copies, t)
		}
	}
	slices.SortFunc(copies, func(a, b int) int { return int(w.tasks[a].name.stmt - w.tasks[b].name.stmt) })
	for _, t := range copies {
		w.force(t)
	}
}

// claimed gives the variable that held a task's value in the block as written, if no name needs that value.
// Its last value waits for the task, which spares a temporary.
func (w *writer) claimed(t *task) *cell {
	if t.name != nil {
		return nil
	}
	return w.cell(w.Nodes[t.node].names[0].to.id)
}

// try does a task, or puts it on the list of the value or the variable that it waits for.
func (w *writer) try(index int) {
	t := &w.tasks[index]
	if t.done {
		return
	}
	if missing := w.missing(t); missing != None {
		w.values[missing].waiting = append(w.values[missing].waiting, index)
		return
	}
	if t.name == nil {
		w.computeAside(t)
		return
	}
	if c := w.cell(t.name.to.id); c.claims > 0 || !w.mayOverwrite(c, t) {
		c.waiting = append(c.waiting, index)
		return
	}
	w.finish(t)
}

// missing gives a value that the task reads and that is not computed yet.
func (w *writer) missing(t *task) ID {
	for _, kid := range w.reads(t) {
		if kid.Node != None && !w.Nodes[kid.Node].immediate() && w.values[kid.Node].home == ir.NoVar {
			return kid.Node
		}
	}
	return None
}

func (w *writer) reads(t *task) []Kid {
	if t.computes {
		return w.Nodes[t.node].Kids
	}
	return []Kid{{Node: t.node}}
}

// force does a task although its name is in use: it saves that name's value, or computes into another name first.
func (w *writer) force(index int) {
	t := &w.tasks[index]
	switch {
	case t.done:
	case t.name == nil:
		w.computeAside(t)
	case t.computes && (w.cell(t.name.to.id).claims > 0 || w.idleName(t.node, w.Nodes[t.node].Stmt, t) != nil):
		w.compute(t.node, w.scratch(t))
		t.computes = false
		w.try(index)
	default:
		w.finish(t)
	}
	w.resume()
}

// computeAside computes a value that no name needs yet.
func (w *writer) computeAside(t *task) {
	w.compute(t.node, w.scratch(t))
	t.done = true
	c := w.claimed(t)
	c.claims--
	w.wake(&c.waiting)
}

// finish gives a task's name its value.
func (w *writer) finish(t *task) {
	c, v := w.cell(t.name.to.id), &w.values[t.node]
	switch {
	case t.computes:
		w.compute(t.node, c.id)
	case c.holds != t.node:
		w.emit(ir.Quad{Op: ir.Copy, Dst: c.id, A: w.operand(Kid{Node: t.node})}, t.name.stmt, w.reads(t))
		c.holds, v.spare = t.node, c.id
		w.wakeHome(t.node)
	}
	w.release(t.node)
	t.done, c.settled = true, t.name.stmt
	w.wake(&c.waiting) // which leaves no forced task on the list
}

func (w *writer) wake(waiting *[]int) {
	for _, index := range *waiting {
		heap.Push(&w.woken, index)
	}
	*waiting = nil
}

func (w *writer) resume() {
	for len(w.woken) > 0 {
		index, _ := heap.Pop(&w.woken).(int)
		w.try(index)
	}
}

// queue holds tasks, the earliest first.
type queue []int

func (q *queue) Len() int           { return len(*q) }
func (q *queue) Less(i, j int) bool { return (*q)[i] < (*q)[j] }
func (q *queue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }

func (q *queue) Push(x any) {
	index, _ := x.(int)
	*q = append(*q, index)
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
